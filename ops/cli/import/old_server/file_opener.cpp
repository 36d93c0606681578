#include "ops/cli/import/old_server/file_opener.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <climits>
#include <cstring>
#include <tuple>

#include "daemon/base/system/local_socket.hpp"
#include "daemon/base/system/refusal.hpp"

namespace gloam::ops {
namespace {

using daemon::checked;
using daemon::Descriptor;

// Games could write in the tree, so no component of the path may be a symbolic link.
Descriptor open_plain_file(int root, const std::filesystem::path& path) {
  const std::string action = "it cannot be read";
  Descriptor folder(checked(dup(root), action));
  for (const std::filesystem::path& step : path.relative_path().parent_path()) {
    if (step == "..") {
      throw daemon::Refusal("it is outside the old server's root");
    }
    folder = Descriptor(
        checked(openat(folder.get(), step.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW), action));
  }
  const std::string name = path.filename();
  const auto require_plain = [&](int at, const char* relative, int flags) {
    struct stat status {};
    checked(fstatat(at, relative, &status, flags), action);
    if (!S_ISREG(status.st_mode)) {
      throw daemon::Refusal(S_ISLNK(status.st_mode) ? "it is a symbolic link, and none is followed"
                                                    : "it is not a plain file");
    }
  };
  require_plain(folder.get(), name.c_str(), AT_SYMLINK_NOFOLLOW);
  Descriptor file(checked(
      openat(folder.get(), name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY), action));
  require_plain(file.get(), "", AT_EMPTY_PATH);
  return file;
}

// Each request is a path. The answer carries a descriptor, or else the cause of failure as text.
void open_on_demand(int root, int parent_socket) {
  for (std::string path;
       !(path = daemon::receive_message(parent_socket, PATH_MAX).bytes).empty();) {
    try {
      daemon::send_message(parent_socket, "f", open_plain_file(root, path).get());
    } catch (const std::exception& error) {
      daemon::send_message(parent_socket, error.what());
    }
  }
}

}  // namespace

FileOpener::FileOpener(const std::filesystem::path& root) {
  const Descriptor folder(checked(::open(root.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC),
                                  "cannot read the folder " + root.string()));
  const std::string action = "cannot start a process";
  Descriptor far_end;
  std::tie(socket_, far_end) = daemon::socket_pair(action, SOCK_SEQPACKET);
  process_ = checked(fork(), action);
  if (process_ == 0) {
    socket_ = Descriptor();
    open_on_demand(folder.get(), far_end.get());
    _exit(0);
  }
}

FileOpener::~FileOpener() {
  shutdown(socket_.get(), SHUT_RDWR);
  TEMP_FAILURE_RETRY(waitpid(process_, nullptr, 0));
}

Descriptor FileOpener::open(const std::string& path) const {
  daemon::LocalMessage answer = daemon::send_message(socket_.get(), path)
                                    ? daemon::receive_message(socket_.get(), PATH_MAX)
                                    : daemon::LocalMessage();
  if (answer.bytes.empty()) {
    throw std::runtime_error("the process that opens the old files has ended");
  }
  if (!answer.descriptor) {
    throw daemon::Refusal(answer.bytes);
  }
  return std::move(answer.descriptor);
}

}  // namespace gloam::ops
