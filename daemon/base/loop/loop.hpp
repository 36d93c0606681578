#pragma once

#include <chrono>
#include <functional>
#include <initializer_list>
#include <memory>

// The event loop. Asio takes long to compile, so this header leaves it out.

namespace boost::asio {
class io_context;
}
namespace gloam::daemon {

using Task = std::function<void()>;

class Loop {
 public:
  Loop();
  ~Loop();

  /// Runs until `stop` is called. A task that throws is logged, and the others go on.
  void run();
  void stop();
  /// Any thread may call this.
  void post(Task task);
  /// Replaces the signals' usual effect for as long as the loop lasts.
  void on_signals(std::initializer_list<int> signals, Task task);
  /// Exposes the context to libraries that are built on Asio.
  boost::asio::io_context& context();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A one-shot timer. Its task never runs after the timer is cancelled, restarted or destroyed.
class Timer {
 public:
  explicit Timer(Loop& loop);
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer();

  void start(std::chrono::milliseconds delay, Task task);
  void cancel();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// Waits on a descriptor that it does not own, and that must outlive it. Each task runs once, and
/// never after the watch's destruction. Asking again while waiting only replaces the task.
class DescriptorWatch {
 public:
  DescriptorWatch(Loop& loop, int descriptor);
  DescriptorWatch(const DescriptorWatch&) = delete;
  DescriptorWatch& operator=(const DescriptorWatch&) = delete;
  ~DescriptorWatch();

  void when_readable(Task task);
  void when_writable(Task task);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace gloam::daemon
