/* Comes before the first line of a solution that opens files, to learn the name of its input.
 * It includes nothing, so that the solution compiles as it would without it. */
#pragma GCC system_header

#ifdef __cplusplus
extern "C"
#endif
const char *gridhop_opening(const char *name, const char *mode);

#define gridhop_fopen(name, mode) fopen(gridhop_opening(name, mode), mode)
/* What goes to standard error is never the output, wherever the solution would send it. */
#define gridhop_freopen(name, mode, stream) \
    ((stream) == stderr ? (stream) : freopen(gridhop_opening(name, mode), mode, stream))

#ifdef __cplusplus
template <class Stream, bool only_reads> struct gridhop_stream : Stream {
    typedef typename Stream::openmode Mode;
    gridhop_stream() {}
    template <class Name> explicit gridhop_stream(const Name &name) { open(name); }
    template <class Name> gridhop_stream(const Name &name, Mode mode) { open(name, mode); }
    template <class Name> void open(const Name &name) {
        open(name, only_reads ? Stream::in : Stream::in | Stream::out);
    }
    template <class Name> void open(const Name &name, Mode mode) {
        bool reads = only_reads || (mode & Stream::in && !(mode & (Stream::trunc | Stream::app)));
        Stream::open(gridhop_opening(text_of(name), reads ? "r" : "w"), mode);
    }
    static const char *text_of(const char *name) { return name; }
    static const char *text_of(char *name) { return name; }
    template <class String> static const char *text_of(const String &name) { return name.c_str(); }
};
#endif
