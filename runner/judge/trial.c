#include "judge/trial.h"

#include "base/encoding.h"
#include "base/file.h"

static bool open_data(struct trial *trial, const char *name, struct source *source,
                      struct error *err)
{
    struct buffer *path = &trial->station->path;
    if (!name)
        return true;
    path->size = 0;
    if (name[0] != '/') {
        buffer_add_text(path, trial->job->problem->folder);
        buffer_repeat(path, "/", path->size && path->data[path->size - 1] != '/');
    }
    buffer_add_text(path, name);
    source->name = name;
    source->fd = file_open(AT_FDCWD, buffer_text(path), &source->size, err);
    return source->fd >= 0;
}

bool trial_open(struct trial *trial, struct station *station, const struct job *job,
                struct error *err)
{
    *trial = (struct trial){
        .station = station,
        .job = job,
        .test = &job->problem->cases.items[job->index],
        .input = source_from_memory("the input", NULL, 0),
        .answer = source_from_memory("the answer", "", 0),
        .output = source_from_memory("the output", "", 0),
    };
    if (!open_data(trial, trial->test->answer, &trial->answer, err))
        return false;
    trial->limits = limits_complete(problem_limits(job->problem, trial->test), trial->answer.size);
    return true;
}

void trial_close(struct trial *trial)
{
    file_close(&trial->answer.fd);
    file_close(&trial->output.fd);
}

bool trial_load_input(struct trial *trial, struct error *err)
{
    static const unsigned steps[] = {
        [DATA_TEXT] = CLEAN_ALL,
        [DATA_VERBATIM] = CLEAN_ENCODING | CLEAN_LINE_ENDS,
        [DATA_BINARY] = 0,
    };
    struct buffer *bytes = &trial->station->input;
    struct source file = source_from_memory("the input", "", 0);
    if (trial->input.data)
        return true;
    if (!open_data(trial, trial->test->input, &file, err))
        return false;
    SCOPED_FD fd = file.fd;
    bytes->size = 0;
    if (!buffer_try_reserve(bytes, file.size + 1))
        return error_from_errno(err, "cannot read %s", file.name);
    if (source_read(&file, 0, bytes->data, file.size, err) < 0)
        return false;
    bytes->size = file.size;
    if (!encoding_clean(bytes, steps[trial->job->problem->data], &trial->cleaned))
        return error_from_errno(err, "cannot read %s", file.name);
    trial->input = source_from_memory(file.name, bytes->data, bytes->size);
    return true;
}
