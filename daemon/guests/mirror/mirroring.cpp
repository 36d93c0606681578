#include "daemon/guests/mirror/mirroring.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <system_error>
#include <thread>
#include <vector>

#include "daemon/base/system/local_socket.hpp"
#include "daemon/guests/mirror/folder_walk.hpp"
#include "daemon/guests/mirror/mirrored_folder.hpp"

namespace gloam::daemon {
namespace {

void send_folder(int socket, int folder) {
  if (!send_message(socket, "f", folder)) {
    throw_errno("cannot reach the mirror");
  }
}

class Mirror {
 public:
  /// The first folder is the player's own.
  Mirror(std::vector<MirroredFolder> folders, std::string overfull_mark)
      : folders_(std::move(folders)),
        due_(folders_.size()),
        overfull_mark_(std::move(overfull_mark)) {}

  void follow_game() {
    // Only the end of the socket counts, so nothing that the sandbox sends is read.
    for (pollfd sandbox{STDIN_FILENO, POLLRDHUP}; poll(&sandbox, 1, 1000) <= 0;) {
      for (std::size_t index = 0; index < folders_.size(); ++index) {
        if (Clock::now() >= due_[index]) {
          copy_folder(index);
        }
      }
    }
  }

  // The save is nowhere else, so this waits for as long as the disk has no room.
  void finish() {
    for (std::size_t index = 1; index < folders_.size(); ++index) {
      try {
        folders_[index].copy_the_rest();
      } catch (const std::system_error&) {
        continue;  // The player's own folder must still be copied.
      }
    }
    for (int failures = 0;; std::this_thread::sleep_for(std::chrono::milliseconds(200))) {
      try {
        const Outcome outcome = folders_.front().copy_the_rest();
        mark_overfull(outcome == Outcome::overfull);
        if (outcome == Outcome::copied || outcome == Outcome::overfull) {
          return;
        }
      } catch (const std::system_error& error) {
        const int cause = error.code().value();
        if (cause != ENOSPC && cause != EDQUOT && cause != ENFILE && ++failures == 25) {
          throw;
        }
      }
    }
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Outcome = MirroredFolder::Outcome;

  // A folder of many files is looked at less often, so that each takes a thousandth of a core.
  void copy_folder(std::size_t index) {
    const std::clock_t start = std::clock();
    try {
      const Outcome outcome = folders_[index].copy_changes();
      if (index == 0) {
        mark_overfull(outcome == Outcome::overfull);
      }
    } catch (const std::system_error&) {
      // The next round tries again, and `finish` reports a lasting error.
    }
    malloc_trim(0);
    const std::chrono::milliseconds rest((std::clock() - start) * 1'000'000 / CLOCKS_PER_SEC);
    due_[index] = Clock::now() + std::min(rest, std::chrono::milliseconds(4000));
  }

  void mark_overfull(bool is_overfull) {
    if (is_overfull && !is_marked_) {
      const Descriptor mark(checked(open(overfull_mark_.c_str(), O_WRONLY | O_CREAT, 0600),
                                    "cannot write " + overfull_mark_));
    } else if (!is_overfull && is_marked_) {
      unlink(overfull_mark_.c_str());
    }
    is_marked_ = is_overfull;
  }

  std::vector<MirroredFolder> folders_;
  std::vector<Clock::time_point> due_;
  std::string overfull_mark_;
  bool is_marked_ = false;
};

}  // namespace

void hand_folders_to_mirror(std::span<char*> words) {
  const std::size_t count = std::stoul(words[0]);
  for (const char* const path : words.subspan(1, count)) {
    send_folder(STDOUT_FILENO, open_folder(path).get());
  }
  char ready = 0;
  if (TEMP_FAILURE_RETRY(read(STDOUT_FILENO, &ready, 1)) != 1) {
    throw std::runtime_error("the player's files could not be brought into the sandbox");
  }
  execv(words[count + 1], &words[count + 1]);
  throw_errno("cannot start the keeper");
}

int run_mirror(std::span<char*> words) {
  constexpr std::size_t own_folder = 4;
  // A machine that shuts down signals every process, but the mirror must stay until the game has
  // saved.
  for (const int signal : {SIGHUP, SIGINT, SIGTERM, SIGPIPE}) {
    std::signal(signal, SIG_IGN);
  }
  std::vector<MirroredFolder> folders;
  for (std::size_t index = own_folder; index < words.size(); ++index) {
    Descriptor memory = receive_message(STDIN_FILENO, 1).descriptor;
    if (!memory) {
      return 0;
    }
    const bool is_shared = index > own_folder;
    folders.emplace_back(std::move(memory), open_folder(words[index]),
                         MirroredFolder::Terms{.most_bytes = std::stoul(words[is_shared ? 2 : 1]),
                                               .reserve_bytes = std::stol(words[0]),
                                               .is_shared = is_shared});
  }
  Mirror mirror(std::move(folders), words[3]);
  malloc_trim(0);
  write_all(STDIN_FILENO, "y", "the sandbox has gone");
  mirror.follow_game();
  mirror.finish();
  return 0;
}

}  // namespace gloam::daemon
