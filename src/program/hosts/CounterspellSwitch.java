/** The first eight bytes of the input say which of a program's mutants runs. */
final class CounterspellSwitch {
    static final int ON = read();

    private CounterspellSwitch() {}

    private static int read() {
        byte[] number = new byte[8];
        try {
            new java.io.DataInputStream(java.lang.System.in).readFully(number);
        } catch (java.io.IOException unreadable) {
            return 0;
        }
        return java.lang.Integer.parseInt(new java.lang.String(number).trim());
    }
}
