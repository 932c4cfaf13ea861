/* Leads each path that a program opens into its own folder, as confining.py does. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#define make_folder(name) mkdir(name)
#define SEPARATOR '\\'
#else
#define make_folder(name) mkdir(name, 0777)
#define SEPARATOR '/'
#endif

static int starts_with(const char *text, const char *start) {
    return start && !strncmp(text, start, strlen(start));
}

static int is_own_or_the_systems(const char *name) {
    static const char *const systems[] = {"/dev/", "/proc/", "/sys/", "/usr/", "/bin/"};
    char here[4096];
    int i;
    for (i = 0; i < 5; i++)
        if (starts_with(name, systems[i])) return 1;
    return starts_with(name, getenv("GRIDHOP_RUN")) || starts_with(name, getcwd(here, sizeof here));
}

/* On its writer's machine, the folders are there. */
static void make_folders_above(char *name) {
    char *slash;
    for (slash = name; (slash = strchr(slash + 1, '/')) && slash[1];) {
        *slash = 0;
        make_folder(name);
        *slash = '/';
    }
}

const char *gridhop_local_path(const char *name) {
    static char *kept[8]; /* A call takes at most two paths, so older ones can be freed. */
    static unsigned count;
    char *plain, *local, *c;
    if (!name || !*name || is_own_or_the_systems(name)) return name;
    plain = strdup(name);
    for (c = plain; (c = strchr(c, '\\'));) *c = '/';
    free(kept[count % 8]);
    local = kept[count++ % 8] = malloc(strlen(name) + 8);
    if (isalpha((unsigned char)*plain) && starts_with(plain + 1, ":/")) {
        sprintf(local, "_%c%s", *plain, plain + 2);
    } else if (starts_with(plain, "~/")) {
        sprintf(local, "_home%s", plain + 1);
    } else if (*plain == '/') {
        sprintf(local, "_root%s", plain);
    } else if (starts_with(plain, "../../../")) {
        for (c = plain; starts_with(c, "../");) c += 3;
        sprintf(local, "_up/%s", c);
    } else {
        strcpy(local, plain);
    }
    if (strcmp(local, plain)) make_folders_above(local);
    free(plain);
    return local;
}

/* A word such as /s is an option on Windows, so a path must have a second slash. */
static int is_a_path(const char *word) {
    if (*word == '/') return strchr(word + 1, '/') && !is_own_or_the_systems(word);
    return starts_with(word, "~/") || starts_with(word, "../../../") ||
           (isalpha((unsigned char)*word) && word[1] == ':' && word[2] && strchr("/\\", word[2]));
}

const char *gridhop_local_command(const char *command) {
    static char *local;
    char *end;
    if (!command || command == local) return command;
    end = local = realloc(local, 4 * strlen(command) + 8);
    while (*command) {
        size_t length = strcspn(command, " \t\"'<>=|;&");
        if (!length) length = 1;
        memcpy(end, command, length);
        end[length] = 0;
        command += length;
        if (is_a_path(end) && !is_own_or_the_systems(end)) {
            char *c;
            strcpy(end, gridhop_local_path(end));
            for (c = end; (c = strchr(c, '/')); c++) *c = SEPARATOR;
        }
        end += strlen(end);
    }
    *end = 0;
    return local;
}

const char *gridhop_opening(const char *name, const char *mode) {
    const char *local = gridhop_local_path(name);
    if (local && local != name && mode[0] != 'r') make_folders_above((char *)local);
#ifdef GRIDHOP_ENDS_AT_A_MISSING_FILE
    /* A solution whose input is missing goes on with rubbish. So name the file, and perhaps end it. */
    if (local && mode[0] == 'r' && access(local, 0)) {
        fprintf(stderr, "\nNo such file to read: %s\n", local);
        if (GRIDHOP_ENDS_AT_A_MISSING_FILE) exit(1);
    }
#endif
    return local;
}
