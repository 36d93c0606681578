#include "ops/cli/storage/backups/backup_draft.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <tuple>

#include "daemon/base/system/local_socket.hpp"
#include "ops/cli/storage/backups/backup_file.hpp"

namespace gloam::ops {
namespace {

using daemon::checked;
using daemon::Descriptor;

constexpr std::string_view helper_success = "\n";

void require_replaceable(const std::filesystem::path& place) {
  struct stat status {};
  if (lstat(place.c_str(), &status) != 0) {
    return;
  }
  if (!S_ISREG(status.st_mode)) {
    throw std::runtime_error(place.string() +
                             " is not a plain file: name one, or - for standard output");
  }
  const std::string action = "cannot read " + place.string();
  const Descriptor file(checked(open(place.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), action));
  const std::string start = daemon::read_all(file.get(), backup_magic.size(), action);
  if (!start.empty() && !start.starts_with(backup_magic)) {
    throw std::runtime_error(place.string() + " exists and is not a backup, so it is left alone");
  }
}

// The only request is one byte. The answer is `helper_success` or the cause of a failure.
void run_draft_helper(BackupDraft& draft, int parent_socket) {
  for (const int signal_number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    std::signal(signal_number, SIG_IGN);
  }
  if (char request = 0; read(parent_socket, &request, 1) == 1) {
    std::string answer(helper_success);
    try {
      draft.publish();
    } catch (const std::exception& error) {
      answer = error.what();
    }
    send(parent_socket, answer.data(), answer.size(), MSG_NOSIGNAL);
  }
}

}  // namespace

BackupDraft::BackupDraft(std::filesystem::path place)
    : place_(std::move(place)), path_(place_.string() + std::string(draft_mark) + "XXXXXX") {
  if (place_.empty()) {
    throw std::runtime_error("the backup's file has no name");
  }
  require_replaceable(place_);
  file_ = Descriptor(checked(mkostemp(path_.data(), O_CLOEXEC), "cannot write " + place_.string()));
}

BackupDraft::~BackupDraft() { discard(); }

void BackupDraft::discard() {
  if (!path_.empty()) {
    unlink(std::exchange(path_, "").c_str());
  }
}

void BackupDraft::publish() {
  const std::string action = "cannot write " + place_.string();
  checked(fsync(file_.get()), action);
  check_backup_file(file_.get(), path_);
  require_replaceable(place_);
  checked(rename(path_.c_str(), place_.c_str()), action);
  disown();
  // A folder that can be written but not read cannot be synced alone.
  const Descriptor folder(open(absolute(place_).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  checked(folder ? fsync(folder.get()) : syncfs(file_.get()), action);
}

PrivilegedDraft::PrivilegedDraft(std::filesystem::path place) : draft_(std::move(place)) {
  const std::string action = "cannot start a process";
  Descriptor far_end;
  std::tie(socket_, far_end) = daemon::socket_pair(action);
  helper_ = checked(fork(), action);
  if (helper_ == 0) {
    socket_ = Descriptor();
    run_draft_helper(draft_, far_end.get());
    draft_.discard();
    _exit(0);
  }
  draft_.disown();
}

PrivilegedDraft::~PrivilegedDraft() {
  socket_ = Descriptor();
  TEMP_FAILURE_RETRY(waitpid(helper_, nullptr, 0));
}

void PrivilegedDraft::publish() {
  const std::string action = "cannot finish the backup";
  daemon::write_all(socket_.get(), "p", action);
  const std::string answer = daemon::read_all(socket_.get(), 8192, action);
  if (answer != helper_success) {
    throw std::runtime_error(answer.empty() ? action + ": its process was killed" : answer);
  }
}

}  // namespace gloam::ops
