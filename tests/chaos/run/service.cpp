#include "tests/chaos/run/service.hpp"

namespace gloam::chaos {

void Service::restart_if_down() {
  constexpr Milliseconds least_time_between_starts{200};
  if (!is_held_down_ && !is_running() && Clock::now() >= next_start_) {
    earlier_logs_ += process_ ? process_->errors() : "";
    process_.emplace(command_);
    next_start_ = Clock::now() + least_time_between_starts;
  }
}

std::string Service::log_tail() const {
  constexpr std::size_t most_bytes = 2000;
  const std::string all = log();
  return all.substr(all.size() - std::min(all.size(), most_bytes));
}

void Service::kill() {
  is_held_down_ = true;
  stop(SIGKILL);
}

void Service::stop(int signal) {
  if (process_) {
    process_->stop(signal);
  }
}

}  // namespace gloam::chaos
