#pragma once

#include <map>
#include <optional>

#include "daemon/base/loop/loop.hpp"
#include "daemon/base/system/allowance.hpp"
#include "daemon/limits/limits.hpp"
#include "daemon/terminal/key_decoder.hpp"
#include "daemon/terminal/link.hpp"
#include "daemon/terminal/shared_screens.hpp"
#include "game/protocol/terminal/narrator.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {

/// A link seen as keys and screens. The lobby and a game take turns as its user.
class Terminal : public LinkUser {
 public:
  Terminal(Loop& loop, Link& link, TerminalKind kind, const Limits& limits = {},
           std::shared_ptr<SharedScreens> screens = std::make_shared<SharedScreens>());

  const TerminalKind& kind() const { return kind_; }
  /// Lets the user's option `glyphs` override what the client said about Unicode.
  void follow_options(const protocol::Fields& options);
  /// Call this only between games, since an engine is told at its start.
  void set_spoken(bool is_spoken);

  /// Does nothing unless the terminal is the site's page, and the note has changed.
  void note(const std::string& kind, const protocol::Fields& fields);

  void hand_to(LinkUser& user) { user_ = &user; }

  /// Keys wait until they are asked for, so none typed ahead is lost between users. Past the
  /// limit on their rate, they wait too.
  std::optional<protocol::Key> next_key();
  /// Like `next_key`, but includes the input that only guest games use.
  std::optional<Input> next_input();
  /// This is meaningful only once `next_key` has returned nothing.
  bool has_input_ended() const;
  /// Whether Ctrl-C is among the waiting keys. No key is consumed.
  bool has_interrupt_waiting();
  Allowance::Clock::time_point last_key_time() const { return last_key_time_; }

  /// A slow client gets the latest screen when it is ready, and none of those between.
  void show(protocol::Screen screen, MouseTracking mouse = MouseTracking::none);
  /// The next screen is painted whole.
  void forget_screen();

  /// Sends an engine's own output. Returns false, and sends nothing, if the client is far behind.
  bool pass(std::string_view bytes, MouseTracking mouse = MouseTracking::none);

  /// Whether some output is still waiting to be sent.
  bool is_behind() const { return link_.backlog() > 0; }

  /// Restores the terminal's original state, writes a last line and closes the link.
  void close(int exit_status, std::string_view farewell);

  void on_input() override;
  void on_resize(protocol::Size size) override;
  void on_drained() override;

 private:
  std::optional<Input> decode_input();
  void set_size(protocol::Size size);
  void take_over_screen();
  void give_back_screen();
  void track_mouse(MouseTracking mouse);
  void paint_waiting();

  Link& link_;
  TerminalKind kind_;
  protocol::Size largest_size_;
  Rate key_rate_;
  Allowance key_allowance_;
  Allowance::Clock::time_point last_key_time_ = Allowance::Clock::now();
  Timer throttle_timer_;
  bool is_throttled_ = false;
  LinkUser* user_ = nullptr;
  KeyDecoder decoder_;
  std::vector<Input> peeked_;
  Timer escape_timer_;
  bool is_timing_escape_ = false;
  bool shows_unicode_;
  bool has_screen_ = false;
  std::shared_ptr<SharedScreens> screens_;
  /// Null if what the terminal shows is not known.
  std::shared_ptr<ShownScreen> painted_;
  std::optional<protocol::Screen> waiting_;
  MouseTracking mouse_ = MouseTracking::none;
  MouseTracking waiting_mouse_ = MouseTracking::none;
  protocol::Narrator narrator_;
  std::map<std::string, protocol::Fields> notes_;
};

}  // namespace gloam::daemon
