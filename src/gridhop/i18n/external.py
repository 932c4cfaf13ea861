"""Messages that Python or the system writes, listed so that the catalogue holds them too."""

from gridhop.i18n import N_

ARGPARSE = [
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("%(heading)s:"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid %(type)s value: %(value)r"),
]
FILE_ERRORS = [
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("File exists"),
    N_("File name too long"),
    N_("File too large"),
    N_("Invalid argument"),
    N_("No space left on device"),
    N_("Disk quota exceeded"),
    N_("Read-only file system"),
    N_("Input/output error"),
]
CRASHES = [
    N_("Segmentation fault"),
    N_("Floating point exception"),
    N_("Aborted"),
    N_("Illegal instruction"),
    N_("Bus error"),
    N_("Killed"),
    N_("access violation"),
    N_("illegal instruction"),
    N_("division by zero"),
    N_("stack overflow"),
    N_("heap corruption"),
    N_("abort, failed assert or stack buffer overrun"),
]
