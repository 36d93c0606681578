#include "daemon/connections/server/connection_starter.hpp"

#include <fcntl.h>

#include <cerrno>

#include "daemon/base/system/local_socket.hpp"
#include "daemon/base/system/logging.hpp"

namespace gloam::daemon {
namespace {

constexpr const char* starter_failure = "cannot start gloam-connect";

}  // namespace

ConnectionStarter::ConnectionStarter(Loop& loop, std::string_view program)
    : loop_(loop), program_(sealed_program("gloam-connect", program)), retry_timer_(loop) {
  launch();
  if (read_by(socket_.get(), std::chrono::steady_clock::now() + std::chrono::minutes(1),
              starter_failure)
          .empty()) {
    throw std::runtime_error(std::string(starter_failure) + ": " + process_->stop().complaint);
  }
}

// The program is passed as the standard output, which it has no other use for.
void ConnectionStarter::launch() {
  auto [near_end, far_end] = socket_pair(starter_failure, SOCK_SEQPACKET);
  checked(fcntl(near_end.get(), F_SETFL, O_NONBLOCK), starter_failure);
  process_.emplace(std::vector<std::string>{"gloam-connect"}, far_end.get(), program_.get(),
                   "/proc/self/fd/1");
  socket_ = std::move(near_end);
  watch_.emplace(loop_, socket_.get());
  watch_->when_readable([this] { hear(); });
}

// The program sends a plus sign when it is ready, and a byte for each child that fails.
void ConnectionStarter::hear() {
  char byte = '+';
  if (const ssize_t count = watch_ ? recv(socket_.get(), &byte, 1, 0) : 0;
      count > 0 || (count < 0 && errno == EAGAIN)) {
    if (byte == 0) {
      log_warning("a connection's process could not be started, or could not enter its sandbox");
    } else if (byte != '+') {
      log_warning("a connection's process crashed with signal " + std::to_string(int{byte}));
    }
    watch_->when_readable([this] { hear(); });
    return;
  }
  log_warning("gloam-connect has ended with its connections, and is started again in a second");
  watch_.reset();
  retry_timer_.start(std::chrono::seconds(1), [this] {
    try {
      launch();
      send_waiting();
    } catch (const std::exception& error) {
      log_warning(error.what());
      hear();
    }
  });
}

void ConnectionStarter::start(const std::shared_ptr<Descriptor>& channel) {
  std::erase_if(waiting_, [](const auto& waiting) { return waiting.expired(); });
  waiting_.push_back(channel);
  send_waiting();
}

void ConnectionStarter::allow(int starts) {
  starts_left_ = starts;
  send_waiting();
}

void ConnectionStarter::send_waiting() {
  for (; watch_ && !waiting_.empty() && starts_left_ > 0; waiting_.pop_front()) {
    const std::shared_ptr<Descriptor> channel = waiting_.front().lock();
    if (channel && !send_message(socket_.get(), "+", channel->get()) &&
        (errno == EAGAIN || errno == EPIPE)) {
      watch_->when_writable([this] { send_waiting(); });
      return;
    }
    if (channel) {
      *channel = Descriptor();
      --starts_left_;
    }
  }
}

}  // namespace gloam::daemon
