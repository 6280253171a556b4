/* Stands in for Cargo under Wine. It answers from files that check-windows has put in the game's folder, and `build`
   puts a DLL that was compiled on Linux where Cargo would, over the one before. */

#include <stdio.h>
#include <string.h>
#include <windows.h>

static int print(const char *name) {
    FILE *file = fopen(name, "rb");
    if (!file) return 1;
    for (int byte; (byte = getc(file)) != EOF;) putchar(byte);
    return 0;
}

int main(int count, char **arguments) {
    if (count > 1 && !strcmp(arguments[1], "metadata")) return print("target/metadata.json");
    if (count > 1 && !strcmp(arguments[1], "build")) {
        fputs("   Compiling probe\n", stderr);
        if (CopyFileA("target/compiled.dll", "target/reload/probe.dll", FALSE)) return print("target/messages.json");
        fprintf(stderr, "error: cannot overwrite the DLL (%lu)\n", GetLastError());
    }
    return 1;
}
