#pragma once

#include <chrono>

#include "game/protocol/terminal/screen.hpp"
#include "tests/web_scoreboard/staged_site.hpp"

namespace gloam::test {

struct TimedScreen {
  std::chrono::milliseconds time;
  protocol::Screen screen;
};

/// Each screen says `<frame N>`, at a place that differs from the one before.
std::vector<TimedScreen> numbered_screens(int count, std::chrono::milliseconds apart,
                                          protocol::Size size = {});

struct StagedResult {
  std::string player = "ada";
  std::int64_t score = 100;
  std::int64_t ended_at = 1'700'001'000;
  std::string death = "killed by a newt";
  std::string flags = "0x0";
  std::optional<std::string> dump;

  /// Returns the result as NetHack writes it. The game took 1,000 seconds.
  std::string line() const;
};

/// A site with the account ada and the guest games nethack, crawl and angband, of which the last
/// has neither results nor options. None can be played.
struct StagedGuests : StagedSite {
  StagedGuests();

  /// These return the new id. A result has an account if its player has.
  std::int64_t report(const StagedResult& result, const std::string& game = "nethack");
  /// The sitting lasted 100 seconds.
  std::int64_t record(const std::vector<TimedScreen>& screens, double started_at = 1'700'000'000,
                      const std::string& player = "ada", const std::string& game = "nethack");
  std::int64_t import_ttyrec(const std::string& ttyrec);

  void refuse_watchers();
};

}  // namespace gloam::test
