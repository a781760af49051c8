/* The release. The makefiles read it from here, for the packages and the manual pages. */
#ifndef CLI_VERSION_H
#define CLI_VERSION_H

#define VERSION "0.1.0"

#endif
