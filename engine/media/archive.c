#include "media/archive.h"

#include <minizip/unzip.h>
#include <minizip/zip.h>
#include <string.h>

#include "base/paths.h"
#include "base/text.h"

/* minizip's files, in memory */

typedef struct {
    Span bytes;
    Buffer *written; /* NULL for reading */
    size_t place;
} MemoryFile;

static voidpf open_memory(voidpf file, const char *name, int mode)
{
    (void)name;
    (void)mode;
    return file;
}

static uLong read_memory(voidpf user, voidpf stream, void *to, uLong size)
{
    (void)user;
    MemoryFile *file = stream;
    Span rest = span_after(file->bytes, file->place);
    size = size < rest.size ? size : (uLong)rest.size;
    memcpy(to, rest.at, size);
    file->place += size;
    return size;
}

static uLong write_memory(voidpf user, voidpf stream, const void *from, uLong size)
{
    (void)user;
    MemoryFile *file = stream;
    Buffer *out = file->written;
    if (file->place + size > out->size && !buffer_extend(out, file->place + size - out->size))
        return 0;
    if (size > 0)
        memcpy(out->data + file->place, from, size);
    file->place += size;
    file->bytes = span_of(out);
    return size;
}

static long tell_memory(voidpf user, voidpf stream)
{
    (void)user;
    return (long)((MemoryFile *)stream)->place;
}

static long seek_memory(voidpf user, voidpf stream, uLong offset, int origin)
{
    (void)user;
    MemoryFile *file = stream;
    size_t start = origin == ZLIB_FILEFUNC_SEEK_END   ? file->bytes.size
                   : origin == ZLIB_FILEFUNC_SEEK_CUR ? file->place
                                                      : 0;
    if (offset > file->bytes.size - start)
        return -1;
    file->place = start + offset;
    return 0;
}

static int succeed(voidpf user, voidpf stream)
{
    (void)user;
    (void)stream;
    return 0;
}

static zlib_filefunc_def functions_for(MemoryFile *file)
{
    return (zlib_filefunc_def){open_memory, read_memory, write_memory, tell_memory,
                               seek_memory, succeed,     succeed,      file};
}

/* Reading */

static const char damaged[] = "this zip is damaged, or was cut short";

bool archive_is_zip(Span bytes)
{
    return span_starts(bytes, "pk\3\4") || span_starts(bytes, "pk\5\6");
}

static bool climbs_out(const char *name, const char *tidy)
{
    return name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':') ||
           text_starts_with(tidy, "../") || strcmp(tidy, "..") == 0;
}

/* `content` stays empty for a folder, whose `path` is "". */
static const char *read_entry(unzFile zip, ArchiveRoom *room, char path[PATH_SIZE], Buffer *content)
{
    enum { ENCRYPTED = 1 };
    char name[PATH_SIZE] = "";
    unz_file_info64 about;
    if (unzGetCurrentFileInfo64(zip, &about, name, sizeof name - 1, NULL, 0, NULL, 0) != UNZ_OK)
        return damaged;
    if (about.size_filename >= sizeof name || !path_tidy(path, name))
        return "a name in this zip is too long";
    if (climbs_out(name, path))
        return "a name in this zip climbs out of its folder";
    if (room->files == 0)
        return "this zip holds too many files";
    if (about.uncompressed_size > room->bytes)
        return "this zip is too large once it is unpacked";
    if (about.flag & ENCRYPTED)
        return "this zip has a password";
    size_t size = (size_t)about.uncompressed_size;
    room->files--;
    room->bytes -= size;
    if (!name[0] || strchr("/\\", name[strlen(name) - 1])) {
        path[0] = '\0';
        return NULL;
    }
    void *bytes = buffer_extend(content, size);
    if (content->failed)
        return "there is not enough memory";
    bool whole = unzOpenCurrentFile(zip) == UNZ_OK &&
                 (size == 0 || unzReadCurrentFile(zip, bytes, (unsigned)size) == (int)size);
    return unzCloseCurrentFile(zip) == UNZ_OK && whole ? NULL : damaged;
}

const char *archive_read(Span bytes, ArchiveRoom *room,
                         void (*take)(void *user, const char *path, Span content), void *user)
{
    MemoryFile file = {.bytes = bytes};
    zlib_filefunc_def functions = functions_for(&file);
    unzFile zip = unzOpen2("", &functions);
    if (!zip)
        return damaged;
    const char *why = NULL;
    int status = unzGoToFirstFile(zip);
    for (; status == UNZ_OK && !why; status = unzGoToNextFile(zip)) {
        char path[PATH_SIZE];
        Buffer content = {0};
        why = read_entry(zip, room, path, &content);
        if (!why && path[0])
            take(user, path, span_of(&content));
        buffer_free(&content);
    }
    unzClose(zip);
    return why || status == UNZ_END_OF_LIST_OF_FILE ? why : damaged;
}

/* Writing */

static bool write_entry(zipFile zip, const EmbeddedFile *file)
{
    enum { MEMORY_LEVEL = 8, NAME_IS_UTF8 = 1 << 11 };
    const zip_fileinfo about = {.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
    return zipOpenNewFileInZip4(zip, file->path, &about, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                                Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, MEMORY_LEVEL,
                                Z_DEFAULT_STRATEGY, NULL, 0, 0, NAME_IS_UTF8) == ZIP_OK &&
           zipWriteInFileInZip(zip, file->bytes, (unsigned)file->size) == ZIP_OK &&
           zipCloseFileInZip(zip) == ZIP_OK;
}

void archive_write(Buffer *out, const EmbeddedFile *files)
{
    MemoryFile file = {.bytes = span_of(out), .written = out};
    zlib_filefunc_def functions = functions_for(&file);
    zipFile zip = zipOpen2("", APPEND_STATUS_CREATE, NULL, &functions);
    bool done = zip;
    for (; done && files->path; files++)
        done = write_entry(zip, files);
    out->failed |= (zip && zipClose(zip, NULL) != ZIP_OK) || !done;
}
