/** The start of the input says which of a program's mutants runs. See `header` in switch.rs. */
final class CounterspellSwitch {
    static final int ON = read();

    private CounterspellSwitch() {}

    private static int read() {
        byte[] number = new byte[24];
        try {
            new java.io.DataInputStream(java.lang.System.in).readFully(number);
        } catch (java.io.IOException unreadable) {
            return 0;
        }
        return java.lang.Integer.parseInt(new java.lang.String(number).replace(' ', '0').replace('\t', '1'), 2);
    }
}
