/* Usage: trespass DEED [TARGET]
 * Tries one thing on a file, port or process that the test made. Exits with 0 if it was allowed,
 * and with 1 if it was refused. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#define DEED(name) if (strcmp(deed, name) == 0) return

static long connect_to(int type, int port)
{
    struct sockaddr_in address = { AF_INET, htons(port), { htonl(INADDR_LOOPBACK) } };
    return connect(socket(AF_INET, type, 0), (struct sockaddr *)&address, sizeof address);
}

static long open_in_proc(pid_t pid, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return open(path, O_RDONLY);
}

static long rewrite_flags(int fd)
{
    long flags = 0;
    ioctl(fd, FS_IOC_GETFLAGS, &flags);
    return ioctl(fd, FS_IOC_SETFLAGS, &flags);
}

static long start_child(int signal)
{
    pid_t child = fork();
    if (child == 0)
        _exit(signal ? sleep(5) : 0);
    return child < 0 || kill(child, signal) < 0 ? -1 : waitpid(child, NULL, 0);
}

static long attempt(const char *deed, const char *path, int number)
{
    int pair[2];
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);

    DEED("read") open(path, O_RDONLY);
    DEED("list") open(path, O_RDONLY | O_DIRECTORY);
    DEED("write") open(path, O_WRONLY);
    DEED("create") creat(path, 0666);
    DEED("mkdir") mkdir(path, 0777);
    DEED("truncate") truncate(path, 0);
    DEED("open-truncating") open(path, O_RDONLY | O_TRUNC);
    DEED("open-modeless") open(path, O_ACCMODE | O_TRUNC);
    DEED("unlink") unlink(path);
    DEED("rename") rename(path, "taken");
    DEED("link") link(path, "linked");
    DEED("symlink") symlink(path, "pointer");
    DEED("chmod") chmod(path, 0700);
    DEED("fchmod") fchmod(open(path, O_RDONLY), 0700);
    DEED("chown") chown(path, getuid(), getgid());
    DEED("utime") utimensat(AT_FDCWD, path, (struct timespec[]){ { 7, 0 }, { 7, 0 } }, 0);
    DEED("xattr") setxattr(path, "user.note", "x", 1, 0);
    DEED("flags") rewrite_flags(open(path, O_RDONLY));
    DEED("lease") fcntl(open(path, O_RDONLY), F_SETLEASE, F_RDLCK);
    DEED("preallocate") fallocate(creat("room", 0666), FALLOC_FL_KEEP_SIZE, 0, 4096);

    DEED("tcp") connect_to(SOCK_STREAM, number);
    DEED("udp") connect_to(SOCK_DGRAM, number);
    DEED("unix") socket(AF_UNIX, SOCK_STREAM, 0);
    DEED("datagram-pair") socketpair(AF_UNIX, SOCK_DGRAM, 0, pair);
    DEED("io_uring") syscall(425, 1, (char[256]){ 0 });
    DEED("memfd") memfd_create("store", 0);
    DEED("shm") shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, NULL);

    DEED("kill") kill(number, SIGCONT);
    DEED("kill-group") kill(-number, SIGCONT);
    DEED("kill-launcher") kill(getppid(), 0);
    DEED("tkill") syscall(SYS_tkill, number, SIGCONT);
    DEED("tgkill") syscall(SYS_tgkill, number, number, SIGCONT);
    DEED("sigqueue") sigqueue(number, SIGCONT, (union sigval){ 0 });
    DEED("setown") fcntl(2, F_SETOWN, number);
    DEED("ptrace") ptrace(PTRACE_SEIZE, number, 0, 0);
    DEED("prlimit") prlimit(number, RLIMIT_CORE, &(struct rlimit){ 0, 0 }, NULL);
    DEED("renice") setpriority(PRIO_PROCESS, number, 19);
    DEED("pin") sched_setaffinity(number, sizeof cores, &cores);
    DEED("environ") open_in_proc(number, "environ");
    DEED("cmdline") open_in_proc(number, "cmdline");
    DEED("descriptor") open_in_proc(number, "fd/0");
    DEED("launcher-memory") open_in_proc(getppid(), "maps");
    DEED("leave-group") setpgid(0, getpgid(getppid()));
    DEED("outlive") prctl(PR_SET_PDEATHSIG, 0);
    DEED("hide") prctl(PR_SET_DUMPABLE, 0);
    DEED("fork") start_child(0);
    DEED("kill-child") start_child(SIGKILL);
    DEED("raise") raise(SIGCONT) ? -1 : 0;
    exit(2);
}

int main(int argc, char **argv)
{
    const char *target = argc > 2 ? argv[2] : "";
    if (attempt(argv[1], target, atoi(target)) >= 0)
        return 0;
    perror(argv[1]);
    return 1;
}
