#include "daemon/base/loop/loop.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

#include <cstdint>
#include <list>
#include <utility>

#include "daemon/base/system/logging.hpp"

namespace gloam::daemon {

namespace asio = boost::asio;
using boost::system::error_code;

namespace {

void await_signal(asio::signal_set& signals, Task task) {
  signals.async_wait([&signals, task = std::move(task)](const error_code& error, int) {
    if (!error) {
      await_signal(signals, task);
      task();
    }
  });
}

}  // namespace

struct Loop::State {
  asio::io_context context{1};
  std::list<asio::signal_set> signal_sets;
};

Loop::Loop() : state_(std::make_unique<State>()) {}
Loop::~Loop() = default;

void Loop::run() {
  const auto work = asio::make_work_guard(state_->context);
  state_->context.restart();
  while (!state_->context.stopped()) {
    try {
      state_->context.run();
    } catch (const std::exception& error) {
      log_warning(std::string("a task failed: ") + error.what());
    }
  }
}

void Loop::stop() { state_->context.stop(); }

void Loop::post(Task task) { asio::post(state_->context, std::move(task)); }

asio::io_context& Loop::context() { return state_->context; }

void Loop::on_signals(std::initializer_list<int> signals, Task task) {
  asio::signal_set& set = state_->signal_sets.emplace_back(state_->context);
  for (const int signal : signals) {
    set.add(signal);
  }
  await_signal(set, std::move(task));
}

// Most timers are time-outs that are put off or cancelled at every key. That leaves Asio's timer
// alone, which then finds out when it expires.
struct Timer::State : std::enable_shared_from_this<State> {
  using Clock = asio::steady_timer::clock_type;

  explicit State(asio::io_context& context) : timer(context) {}

  void arm() {
    is_armed = true;
    timer.expires_at(due);
    timer.async_wait([weak = weak_from_this(), armed = ++generation](const error_code&) {
      if (const auto state = weak.lock(); state && state->generation == armed) {
        state->on_expiry();
      }
    });
  }

  void on_expiry() {
    is_armed = false;
    if (task && timer.expiry() < due) {
      arm();
    } else if (task) {
      std::exchange(task, nullptr)();
    }
  }

  asio::steady_timer timer;
  Clock::time_point due;
  Task task;
  bool is_armed = false;
  // Asio cannot cancel a wait that has already expired and is queued.
  std::uint64_t generation = 0;
};

Timer::Timer(Loop& loop) : state_(std::make_shared<State>(loop.context())) {}

Timer::~Timer() = default;

void Timer::start(std::chrono::milliseconds delay, Task task) {
  state_->due = State::Clock::now() + delay;
  state_->task = std::move(task);
  if (!state_->is_armed || state_->due < state_->timer.expiry()) {
    state_->arm();
  }
}

void Timer::cancel() { state_->task = nullptr; }

struct DescriptorWatch::State : std::enable_shared_from_this<State> {
  using Stream = asio::posix::stream_descriptor;

  State(asio::io_context& context, int descriptor) : stream(context, descriptor) {}

  void await(Stream::wait_type type, Task State::*slot, Task task) {
    if (std::exchange(this->*slot, std::move(task))) {
      return;
    }
    // Asio reports an error at once for a plain file, which is always ready.
    stream.async_wait(type, [weak = weak_from_this(), slot](const error_code&) {
      if (const auto state = weak.lock()) {
        std::exchange((*state).*slot, nullptr)();
      }
    });
  }

  Stream stream;
  Task on_readable;
  Task on_writable;
};

DescriptorWatch::DescriptorWatch(Loop& loop, int descriptor)
    : state_(std::make_shared<State>(loop.context(), descriptor)) {}

DescriptorWatch::~DescriptorWatch() { state_->stream.release(); }

void DescriptorWatch::when_readable(Task task) {
  state_->await(State::Stream::wait_read, &State::on_readable, std::move(task));
}

void DescriptorWatch::when_writable(Task task) {
  state_->await(State::Stream::wait_write, &State::on_writable, std::move(task));
}

}  // namespace gloam::daemon
