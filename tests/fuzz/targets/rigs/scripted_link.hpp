#pragma once

#include <functional>
#include <memory>
#include <string>

#include "daemon/base/loop/lifetime.hpp"
#include "daemon/base/loop/loop.hpp"
#include "daemon/terminal/caller.hpp"

namespace gloam::fuzz {

/// A terminal that types its script a byte at a time, whenever the server asks for more, so that
/// every screen on the way is drawn. Use it only on the loop's thread.
class ScriptedLink : public daemon::Link {
 public:
  /// In a script, this mark is followed by a byte for the columns and one for the rows.
  static constexpr char resize_mark = '\xff';
  enum class Afterwards { disconnects, stays };

  /// `done` is told, once, whether the server closed the connection before the script ran out.
  ScriptedLink(daemon::Loop& loop, std::string script, Afterwards afterwards,
               std::function<void(bool)> done);

  void call(const daemon::LinkUserFactory& answer, const daemon::Caller& caller);

  std::string read(std::size_t most) override;
  bool has_input_ended() const override { return has_ended_; }
  void write(std::string_view /*bytes*/) override {}
  std::size_t backlog() const override { return 0; }
  void close(int exit_status, std::string_view complaint) override;

 private:
  void take_step();
  void finish();

  daemon::Loop& loop_;
  std::string script_;
  Afterwards afterwards_;
  std::function<void(bool)> done_;
  std::string inbox_;
  bool is_step_due_ = false;
  bool has_ended_ = false;
  daemon::Lifetime lifetime_;
  std::unique_ptr<daemon::LinkUser> user_;
};

}  // namespace gloam::fuzz
