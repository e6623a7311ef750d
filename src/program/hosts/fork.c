/* Linked into a compiled program. Before any of the program's own start-up code, it forks once for each
   request, so every case starts from untouched memory without paying for exec. See host.rs for the protocol. */
#include "common.h"

AT_START(101) static void counterspell_host(void) {
    const char* setting = getenv("COUNTERSPELL_HOST");
    int requests, replies, seconds;
    char request;
    if (!setting || sscanf(setting, "%d %d %d", &requests, &replies, &seconds) != 3) return;
    unsetenv("COUNTERSPELL_HOST");

    while (CALL(read, requests, &request, 1) == 1) {
        struct rusage usage;
        int status;
        int64_t reply[4];
        const pid_t child = fork();
        if (child == 0) {
            struct rlimit backstop;
            backstop.rlim_cur = backstop.rlim_max = (rlim_t)seconds;
            setrlimit(RLIMIT_CPU, &backstop);
            setpgid(0, 0);
            reply[0] = getpid();
            if (CALL(write, replies, reply, sizeof reply[0]) < 0) _exit(1);
            CALL(close, requests);
            CALL(close, replies);
            return;
        }
        if (child < 0 || wait4(child, &status, 0, &usage) < 0) break;
        CALL(kill, -child, SIGKILL);
        reply[0] = status;
        reply[1] = cpu_micros(&usage);
        reply[2] = usage.ru_maxrss;
        reply[3] = waitpid(-1, NULL, WNOHANG) >= 0;
        if (CALL(write, replies, reply, sizeof reply) < 0) break;
    }
    _exit(0);
}
