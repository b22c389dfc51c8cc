// `feed FILE PROGRAM ARGUMENT` sends a file through a pipe of Windows. The `|` of Wine's shell uses a file instead.
#include <stdio.h>

int main(int count, char **words) {
    char command[1000];
    if (count != 4) return 2;
    snprintf(command, sizeof command, "%s %s", words[2], words[3]);
    FILE *file = fopen(words[1], "rb");
    FILE *pipe = _popen(command, "wb");
    if (!file || !pipe) return 2;
    for (int byte; (byte = getc(file)) != EOF;) putc(byte, pipe);
    return _pclose(pipe);
}
