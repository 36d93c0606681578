#include "daemon/guests/sandbox/mirror_process.hpp"

#include <sys/wait.h>

#include <system_error>
#include <thread>

#include "daemon/base/system/local_socket.hpp"

namespace gloam::daemon {

MirrorProcess::MirrorProcess(const std::vector<std::string>& words, int lock,
                             std::shared_ptr<Reaper> reaper)
    : reaper_(std::move(reaper)) {
  auto [near_end, far_end] = socket_pair("cannot start a guest game");
  sandbox_end_ = std::move(near_end);
  process_.emplace(words, far_end.get(), lock);
}

MirrorProcess::~MirrorProcess() {
  if (const pid_t id = process_->abandon(); id > 0) {
    reaper_->add(id);
  }
}

std::string MirrorProcess::await_end(std::chrono::seconds patience) {
  let_finish();
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!process_->has_ended()) {
    if (std::chrono::steady_clock::now() >= deadline) {
      throw std::runtime_error("a guest game's files still wait for the disk, which may be full");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  const ChildProcess::End end = process_->stop();
  return end.status == 0 || !end.complaint.empty()
             ? end.complaint
             : "the mirror of its files ended with status " + std::to_string(end.status);
}

}  // namespace gloam::daemon
