#pragma once

#include <catch2/catch.hpp>

#include "daemon/base/system/files.hpp"
#include "tests/end_to_end/guest_games.hpp"

namespace gloam::test {

struct RecordedEntries {
  /// Writes the settings, and returns the options that name them.
  Words with(const std::string& entries) const {
    daemon::write_file(folder / "gloam.toml", entries);
    return {"--config", folder / "gloam.toml"};
  }

  /// The entry of tests/support/odd_guest.
  Words with_odd_game(const std::string& more = "", const std::string& arguments = "") const {
    std::filesystem::copy_file(real_engine().parent_path() / "../tests/odd-guest", programs / "odd",
                               std::filesystem::copy_options::overwrite_existing);
    std::filesystem::permissions(programs / "", std::filesystem::perms(0755));
    return with("[guests.games.odd]\ntitle = 'Odd'\nrecorded = true\ncommand = ['/opt/odd'" +
                arguments + "]\nreads = {'/opt/odd' = '" + programs / "odd" +
                "'}\nresults = 'xlogfile'\nbones = ['bones']\noptions = 'options'\n"
                "shared = ['record', 'ghosts/']\nkeeps = ['macros']\n" +
                more);
  }

  static nlohmann::json check(const Words& words) {
    const Ran ran = run(Words{gloam_program(), "guest", "check", "--json"} + words);
    INFO(ran.errors);
    REQUIRE(ran.output.starts_with("{"));
    auto report = nlohmann::json::parse(ran.output);
    CHECK(ran.status == (report["difference"].get<std::string>().empty() ? 0 : 1));
    return report;
  }

  Scratch folder;
  Scratch programs;
};

inline std::string line_with(const std::string& screen, const std::string& start) {
  const std::size_t place = screen.find(start);
  REQUIRE(place != std::string::npos);
  return screen.substr(place, screen.find('\n', place) - place);
}

/// Presses the key until the game is over.
inline void finish_with(Client& player, std::string_view key) {
  player.await_that("the end", [&](const std::string& screen) {
    const bool has_ended = contains(screen, "Ledger receipt") || contains(screen, "is over");
    player.type(has_ended ? "" : key);
    return has_ended;
  });
}

}  // namespace gloam::test
