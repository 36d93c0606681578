#pragma once

#include <sys/types.h>

#include <csignal>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gloam::ops {

/// Another program, in a session of its own. It gets its stop signal when this object is
/// destroyed, or when the thread that started it dies.
class Child {
 public:
  struct Command {
    /// The first is the program's path.
    std::vector<std::string> arguments;
    /// Standard output and standard error are appended to it.
    std::filesystem::path log;
    int stop_signal = SIGTERM;
    /// A descriptor that the child inherits.
    std::optional<int> inherited_descriptor;
  };

  explicit Child(const Command& command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  /// Waits for it to end.
  ~Child();

  pid_t id() const { return id_; }
  bool is_running();
  /// Returns whether it exited with status 0.
  bool wait();

 private:
  pid_t id_;
  int stop_signal_;
  std::optional<int> status_;
};

}  // namespace gloam::ops
