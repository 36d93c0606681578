#pragma once

#include "tests/support/fixtures/server.hpp"

namespace gloam::test {

/// A guest game that is a shell, as a shell escape would give. It "saves" at a hang-up.
inline constexpr std::string_view shell_entry = R"toml(
[guests.games.shell]
command = ["/bin/sh", "-c", '''
  trap 'echo saved >> save; exit' HUP
  while printf 'ready> '; read -r line; do eval "$line"; done; echo saved >> save''']
shared = ["common/"]
bones = ["bon*"]
options = "rc"
results = "log"
dump = "dump-{starttime}"
)toml";

/// NetHack as it runs for a save that is not recorded.
inline constexpr std::string_view nethack_entry = "[guests.games.nethack]\nrecorded = false\n";

/// Settings in a file, for a server's options.
class SettingsFile {
 public:
  explicit SettingsFile(std::string_view text) : path_(scratch_.write("gloam.toml", text)) {}
  Words with(const Words& assignments = {}) const {
    Words words{"--config", path_};
    for (const std::string& assignment : assignments) {
      words = words + Words{"--set", assignment};
    }
    return words;
  }

 private:
  Scratch scratch_;
  std::string path_;
};

/// Runs a line in that shell on a cleared screen, and returns what it printed.
inline std::string in_shell(Client& shell, const std::string& line) {
  static int count = 0;
  const std::string number = std::to_string(++count);
  shell.await("ready>").type("clear; " + line + "; echo \"done-$((" + number + "))\"\r");
  shell.await("done-" + number + "\nready>");
  const std::string screen = shell.screen();
  return screen.substr(0, screen.find("done-" + number));
}

/// A server with that shell, and two players.
struct ShellHost {
  explicit ShellHost(const Words& assignments = {}, std::string_view entry = shell_entry)
      : settings(entry), server(settings.with(assignments)) {
    server.add_player("ada");
    server.add_player("bob");
  }

  /// Plays one whole sitting, and returns what the line printed.
  std::string visit(const std::string& player, const std::string& line) const {
    Client shell = server.resume(player, "shell");
    std::string printed = in_shell(shell, line);
    shell.type("exit\r").await_exit();
    return printed;
  }

  SettingsFile settings;
  Server server;
};

/// Starts a game and goes as far as the map, with the turn shown.
inline void begin_nethack(Client& player) {
  player.await("Shall I pick").type("y").await("Is this ok?").type("y");
  player.await("--More--").type("\x1b\x1b\x1b").await_gone("--More--").await("Dlvl:1");
}

/// Leaves a mark that a save keeps. A monster can prevent a move, but not this.
inline void annotate_level(Client& player, const std::string& words) {
  const auto asks = [](const std::string& screen) {
    return contains(screen, "What do you want to call") || contains(screen, "Replace annotation");
  };
  player.type("\x1b\x1b#annotate\r").await_that("the question", asks);
  player.type(words + "\r").await_that("its answer", std::not_fn(asks));
}

inline void await_annotation(Client& player, const std::string& words) {
  player.await("Restoring save file").type("\x1b").await("Dlvl:1");
  player.type("\x1b\x1b\x1b#overview\r").await('"' + words + '"').type("\x1b");
}

inline void await_log(const Server& server, const std::string& text, std::size_t times = 1) {
  if (!eventually([&] {
        const std::string log = server.log();
        std::size_t count = 0;
        for (std::size_t place = 0; (place = log.find(text, place)) != std::string::npos; ++place) {
          ++count;
        }
        return count >= times;
      })) {
    throw std::runtime_error("the log lacks: " + text);
  }
}

}  // namespace gloam::test
