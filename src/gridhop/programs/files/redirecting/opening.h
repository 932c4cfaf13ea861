/* Comes before the first line of a program that opens files, and sends their names to opening.c.
 * It includes nothing, so that the program compiles as it would without it. */
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif
const char *gridhop_opening(const char *name, const char *mode);
const char *gridhop_local_path(const char *name);
const char *gridhop_local_command(const char *command);
#ifdef __cplusplus
}

/* A name may also be a string, or a path of <filesystem>. */
inline const char *gridhop_text(const char *name) { return name; }
inline const char *gridhop_text(char *name) { return name; }
template <class String> const char *gridhop_text(const String &name) { return name.c_str(); }
#else
#define gridhop_text(name) (name)
#endif
#define gridhop_path(...) gridhop_local_path(gridhop_text(__VA_ARGS__))

#define gridhop_fopen(name, mode) fopen(gridhop_opening(name, mode), mode)
/* What goes to standard error is never the output, wherever the solution would send it. */
#define gridhop_freopen(name, mode, stream) \
    ((stream) == stderr ? (stream) : freopen(gridhop_opening(name, mode), mode, stream))

#ifdef __cplusplus
/* `use` is r for an ifstream, w for an ofstream, and + for an fstream. */
template <class Stream, char use> struct gridhop_stream : Stream {
    typedef typename Stream::openmode Mode;
    gridhop_stream() {}
    template <class Name> explicit gridhop_stream(const Name &name) { open(name); }
    template <class Name> gridhop_stream(const Name &name, Mode mode) { open(name, mode); }
    template <class Name> void open(const Name &name) {
        Mode both = Stream::in | Stream::out;
        open(name, use == 'r' ? Mode(Stream::in) : use == 'w' ? Mode(Stream::out) : both);
    }
    template <class Name> void open(const Name &name, Mode mode) {
        bool keeps_it = mode & Stream::in && !(mode & (Stream::trunc | Stream::app));
        bool reads = use == 'r' || (use == '+' && keeps_it);
        Stream::open(gridhop_opening(gridhop_text(name), reads ? "r" : "w"), mode);
    }
};
#endif
