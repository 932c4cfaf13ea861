/* With --wrap, the linker sends these calls here, however the source has spelt them. */
#include <stdio.h>

const char *gridhop_opening(const char *name, const char *mode);
const char *gridhop_local_path(const char *name);
const char *gridhop_local_command(const char *command);

#define WRAP(Result, name, parameters, ...) \
    Result __real_##name parameters;        \
    Result __wrap_##name parameters { return __real_##name(__VA_ARGS__); }

typedef const char *Text;

WRAP(FILE *, fopen, (Text name, Text mode), gridhop_opening(name, mode), mode)
WRAP(FILE *, freopen, (Text name, Text mode, FILE *old), gridhop_opening(name, mode), mode, old)
WRAP(int, remove, (Text name), gridhop_local_path(name))
WRAP(int, rename, (Text old, Text name), gridhop_local_path(old), gridhop_local_path(name))
WRAP(int, system, (Text command), gridhop_local_command(command))

#ifndef _WIN32
WRAP(FILE *, fopen64, (Text name, Text mode), gridhop_opening(name, mode), mode)
WRAP(FILE *, freopen64, (Text name, Text mode, FILE *old), gridhop_opening(name, mode), mode, old)
WRAP(FILE *, popen, (Text command, Text mode), gridhop_local_command(command), mode)
WRAP(int, open, (Text name, int flags, int rights), gridhop_local_path(name), flags, rights)
WRAP(int, open64, (Text name, int flags, int rights), gridhop_local_path(name), flags, rights)
WRAP(int, creat, (Text name, int rights), gridhop_local_path(name), rights)
WRAP(int, truncate, (Text name, long size), gridhop_local_path(name), size)
WRAP(int, unlink, (Text name), gridhop_local_path(name))
WRAP(int, chdir, (Text name), gridhop_local_path(name))
#endif
