# libclang is loaded when it is needed, so only its headers take part in the build.
LIBRARIES += libelf gmodule-no-export-2.0
BASE_CFLAGS += -isystem /usr/lib/llvm-19/include
