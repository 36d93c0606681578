#pragma once

#include <termios.h>

#include <optional>

#include "daemon/base/loop/loop.hpp"
#include "daemon/terminal/link.hpp"

namespace gloam::ops {

/// Standard input and output as a link. A terminal is raw for as long as this lasts; a pipe or a
/// file of keys works too.
class Console : public daemon::Link {
 public:
  explicit Console(daemon::Loop& loop);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() override;

  static daemon::TerminalKind kind();
  void serve(daemon::LinkUser& user);

  std::string read(std::size_t most) override;
  bool has_input_ended() const override { return has_input_ended_; }
  void write(std::string_view bytes) override;
  std::size_t backlog() const override { return 0; }
  void close(int /*exit_status*/, std::string_view /*complaint*/) override { loop_.stop(); }

 private:
  daemon::Loop& loop_;
  int input_flags_;
  std::optional<termios> cooked_;
  daemon::DescriptorWatch watch_;
  daemon::LinkUser* user_ = nullptr;
  bool has_input_ended_ = false;
};

}  // namespace gloam::ops
