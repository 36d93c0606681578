#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "daemon/guests/engine/kernel/process.hpp"
#include "daemon/guests/entries/entry.hpp"

namespace gloam::guest_engine {

namespace {

std::int64_t open_path(System& system, Process& process, const std::string& path, int flags,
                       unsigned permissions) {
  std::shared_ptr<Node> node = system.files.find(path);
  if ((flags & O_CREAT) != 0 && (!node || (flags & O_EXCL) != 0)) {
    node = system.files.create(path, {.permissions = permissions & 0777 & ~process.mask,
                                      .changed_at = system.clock.seconds()});
  }
  require(node != nullptr, ENOENT);
  require((flags & O_DIRECTORY) == 0 || node->kind == Node::Kind::folder, ENOTDIR);
  if ((flags & O_ACCMODE) != O_RDONLY) {
    require(node->kind != Node::Kind::folder, EISDIR);
    require(!node->is_pinned, EROFS);
    node->written.resize((flags & O_TRUNC) != 0 ? 0 : node->written.size());
  }
  return process.descriptors.add(
      {std::make_shared<OpenFile>(OpenFile{node, path, flags}), (flags & O_CLOEXEC) != 0});
}

std::int64_t describe(const System& system, const Node& node, struct stat& status) {
  const mode_t type = node.kind == Node::Kind::file     ? S_IFREG
                      : node.kind == Node::Kind::folder ? S_IFDIR
                      : node.kind == Node::Kind::pipe   ? S_IFIFO
                                                        : S_IFCHR;
  const auto size = static_cast<off_t>(node.bytes().size());
  status = {.st_dev = 1,
            .st_ino = node.number,
            .st_nlink = 1,
            .st_mode = type | node.permissions,
            .st_uid = node.is_pinned ? 0 : static_cast<uid_t>(system.user),
            .st_gid = daemon::guest_group,
            .st_size = size,
            .st_blksize = page_bytes,
            .st_blocks = (size + 511) / 512,
            .st_atim = {node.changed_at},
            .st_mtim = {node.changed_at},
            .st_ctim = {node.changed_at}};
  return 0;
}

std::int64_t check_access(const Node& node, int wanted) {
  require((wanted & W_OK) == 0 || !node.is_pinned, EROFS);
  require((wanted & X_OK) == 0 || (node.permissions & 0100) != 0, EACCES);
  return 0;
}

/// Returns the call as its `...at` relative, so that each pair is served once.
Call with_folders(const Call& call) {
  constexpr auto here = static_cast<std::uint64_t>(AT_FDCWD);
  const auto [first, second, third, fourth, fifth, sixth] = call.words;
  switch (call.number) {
    case SYS_open:
      return {SYS_openat, {here, first, second, third}};
    case SYS_creat:
      return {SYS_openat, {here, first, O_CREAT | O_WRONLY | O_TRUNC, second}};
    case SYS_stat:
    case SYS_lstat:
      return {SYS_newfstatat, {here, first, second}};
    case SYS_access:
      return {SYS_faccessat, {here, first, second}};
    case SYS_mkdir:
      return {SYS_mkdirat, {here, first, second}};
    case SYS_unlink:
      return {SYS_unlinkat, {here, first}};
    case SYS_rmdir:
      return {SYS_unlinkat, {here, first, AT_REMOVEDIR}};
    case SYS_rename:
      return {SYS_renameat, {here, first, here, second}};
    case SYS_link:
      return {SYS_linkat, {here, first, here, second}};
    case SYS_readlink:
      return {SYS_readlinkat, {here, first}};
    case SYS_chmod:
    case SYS_chown:
    case SYS_lchown:
    case SYS_utime:
    case SYS_utimes:
      return {SYS_fchmodat, {here, first}};
    default:
      return call;
  }
}

Answer serve_call_at(System& system, Process& process, const Call& call) {
  FileTree& files = system.files;
  const auto path = [&](std::size_t index = 0) {
    return process.path_at(call.integer(index), call.text(index + 1));
  };
  switch (call.number) {
    case SYS_openat:
      return open_path(system, process, path(), call.integer(2), call.integer(3));
    case SYS_newfstatat:
      return describe(system,
                      (call.integer(3) & AT_EMPTY_PATH) != 0 && call.text(1).empty()
                          ? *process.descriptors[call.integer(0)].node
                          : *files.existing(path()),
                      call.at<struct stat>(2));
    case SYS_faccessat:
    case SYS_faccessat2:
      return check_access(*files.existing(path()), call.integer(2));
    case SYS_mkdirat:
      files.create(
          path(),
          {.kind = Node::Kind::folder, .permissions = 0755, .changed_at = system.clock.seconds()});
      return 0;
    case SYS_unlinkat:
      files.remove(path(), (call.integer(2) & AT_REMOVEDIR) != 0);
      return 0;
    case SYS_renameat:
      files.rename(path(), path(2));
      return 0;
    case SYS_linkat:
      require(files.existing(path())->kind == Node::Kind::file, EPERM);
      files.link(path(2), files.existing(path()));
      return 0;
    case SYS_readlinkat:
      return files.find(path()) ? -EINVAL : -ENOENT;
    // A sitting keeps only the contents of files, so these change nothing.
    case SYS_fchmodat:
    case SYS_fchownat:
      return files.find(path()) ? 0 : -ENOENT;
    case SYS_utimensat:
      return 0;
    default:
      return Answer::Kind::unknown_call;
  }
}

}  // namespace

Answer serve_path_call(System& system, Process& process, const Call& call) {
  switch (call.number) {
    case SYS_fstat:
      return describe(system, *process.descriptors[call.integer(0)].node, call.at<struct stat>(1));
    case SYS_chdir: {
      const std::string path = process.path_at(AT_FDCWD, call.text(0));
      require(system.files.existing(path)->kind == Node::Kind::folder, ENOTDIR);
      process.working_folder = path;
      return 0;
    }
    case SYS_getcwd: {
      const std::string path = process.working_folder + '\0';
      require(path.size() <= call.words[1], ERANGE);
      return static_cast<std::int64_t>(path.copy(&call.at<char>(0), path.size()));
    }
    case SYS_umask:
      return std::exchange(process.mask, call.integer(0) & 0777);
    default:
      return serve_call_at(system, process, with_folders(call));
  }
}

}  // namespace gloam::guest_engine
