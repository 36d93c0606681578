#pragma once

#include <functional>
#include <optional>

#include "tests/chaos/run/schedule.hpp"
#include "tests/support/fixtures/emulator.hpp"
#include "tests/support/fixtures/process.hpp"

namespace gloam::chaos {

/// An SSH client on a pseudo-terminal. Unlike `test::Client`, it does not throw when a wait fails.
class SshTerminal {
 public:
  explicit SshTerminal(const test::Words& command);

  /// Sends the bytes in one write, so that the server takes or discards all of them.
  void type(std::string_view bytes);
  /// Calls `holds` after each piece of output. Returns false if the connection closes or the time
  /// runs out.
  bool await(Milliseconds patience, const std::function<bool(const std::string&)>& holds);
  void drop();
  const std::string& screen() const { return screen_; }
  bool is_closed() const { return is_closed_; }

 private:
  daemon::Descriptor master_;
  test::Emulator emulator_;
  std::string screen_;
  bool is_closed_ = false;
  std::optional<test::Process> process_;
};

}  // namespace gloam::chaos
