#include "analyzer/fixes/replace_file.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse(GError **error, const char *cause) {
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_ACCES, cause);
    return false;
}

bool replace_file(const char *path, const char *bytes, gsize size, GError **error) {
    g_autofree char *target = realpath(path, NULL);
    struct stat old;
    if (!target || stat(target, &old) != 0)
        return g_file_set_contents(path, bytes, (gssize)size, error);
    if (!S_ISREG(old.st_mode))
        return refuse(error, "it is not an ordinary file");
    // Renaming over a file needs no right to write it, and root has every right.
    if (!(old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(target, W_OK) != 0)
        return refuse(error, "the file is read-only");
    mode_t mode = old.st_mode & ~S_IFMT;
    if (!g_file_set_contents_full(target, bytes, (gssize)size,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, (int)mode,
                                  error))
        return false;
    if (chown(target, old.st_uid, old.st_gid) != 0)
        mode &= ~(S_ISUID | S_ISGID);
    // The umask has had its say, and some file systems have no modes at all.
    return chmod(target, mode) == 0 || errno == EPERM || errno == ENOTSUP || refuse(error, g_strerror(errno));
}
