#include "ops/cli/import/old_server/file_opener.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstring>

#include "daemon/base/system/refusal.hpp"

namespace gloam::ops {
namespace {

using daemon::checked;
using daemon::Descriptor;

/// A text, and room for a descriptor.
struct OpenerMessage {
  std::array<char, PATH_MAX> text{};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  iovec part{text.data(), text.size()};
  msghdr header{.msg_iov = &part, .msg_iovlen = 1};

  void make_room() {
    header.msg_control = control.data();
    header.msg_controllen = control.size();
  }
};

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
  std::array<char, PATH_MAX> request{};
  for (ssize_t size = 0; (size = recv(parent_socket, request.data(), request.size(), 0)) > 0;) {
    OpenerMessage answer;
    Descriptor file;
    try {
      file = open_plain_file(root, std::string(request.data(), size));
      answer.part.iov_len = 1;
      answer.make_room();
      cmsghdr* const rights = CMSG_FIRSTHDR(&answer.header);
      rights->cmsg_len = CMSG_LEN(sizeof(int));
      rights->cmsg_level = SOL_SOCKET;
      rights->cmsg_type = SCM_RIGHTS;
      const int number = file.get();
      std::memcpy(CMSG_DATA(rights), &number, sizeof number);
    } catch (const std::exception& error) {
      answer.part.iov_len =
          std::string_view(error.what()).copy(answer.text.data(), answer.text.size());
    }
    sendmsg(parent_socket, &answer.header, MSG_NOSIGNAL);
  }
}

}  // namespace

FileOpener::FileOpener(const std::filesystem::path& root) {
  const Descriptor folder(checked(::open(root.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC),
                                  "cannot read the folder " + root.string()));
  const std::string action = "cannot start a process";
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), action);
  socket_ = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);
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
  const std::string action = "the process that opens the old files has ended";
  checked(send(socket_.get(), path.data(), path.size(), MSG_NOSIGNAL), action);
  OpenerMessage answer;
  answer.make_room();
  const int size =
      checked(TEMP_FAILURE_RETRY(recvmsg(socket_.get(), &answer.header, MSG_CMSG_CLOEXEC)), action);
  if (size == 0) {
    throw std::runtime_error(action);
  }
  const cmsghdr* const rights = CMSG_FIRSTHDR(&answer.header);
  if (rights == nullptr) {
    throw daemon::Refusal(std::string(answer.text.data(), size));
  }
  int number = -1;
  std::memcpy(&number, CMSG_DATA(rights), sizeof number);
  return Descriptor(number);
}

}  // namespace gloam::ops
