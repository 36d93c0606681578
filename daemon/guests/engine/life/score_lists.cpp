#include "daemon/guests/engine/life/score_lists.hpp"

#include <fmt/format.h>

#include <sstream>

#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::guest_engine {
namespace {

struct Score {
  std::string line() const {
    return fmt::format(
        "version={}\tpoints={}\tturns={}\tdeathlev={}\tmaxlvl={}\trole={}\tdeath={}\tachieve={}"
        "\tflags={}",
        daemon::printable(version), points, turns, level, deepest, daemon::printable(character),
        daemon::printable(fate), is_win ? "0x100" : "0x0", is_scored ? "0x0" : "0x2");
  }

  std::string version;
  std::int64_t points = 0;
  std::int64_t turns = 0;
  std::int64_t level = 0;
  std::int64_t deepest = 0;
  std::string character;
  std::string fate;
  bool is_win = false;
  bool is_scored = true;
};

std::string text_in(std::string_view record, std::size_t start, std::size_t length) {
  const std::string_view field = record.substr(start, length);
  return std::string(daemon::trimmed(field.substr(0, field.find('\0'))));
}

// Angband and Moria both give only the killer.
Score with_cause(Score score, const std::string& cause) {
  score.is_win = cause == "Ripe Old Age";
  score.fate = score.is_win                                 ? "retired as a winner"
               : cause == "Quitting" || cause == "Retiring" ? "quit"
                                                            : "killed by " + cause;
  return score;
}

// A record is a row of texts of fixed widths. Angband 3 has two bytes for the sex, which Angband 4
// lacks. A character who gives up or cheats gets none, but the head of the save says that it is
// dead.
std::optional<Score> angband_score(std::string_view record, const EntryPaths& paths,
                                   const Files& files) {
  // A player can write text to any file, but no zero byte.
  if ((record.size() == 126 || record.size() == 128) && record[17] == '\0') {
    const auto number = [&](std::size_t start, std::size_t length) {
      return protocol::parse_integer(text_in(record, start, length)).value_or(0);
    };
    const std::size_t cause = record.size() - 32;
    return with_cause(
        {"", number(8, 10), number(28, 10), number(cause - 12, 4), number(cause - 4, 4),
         fmt::format("Level {} adventurer", number(cause - 16, 4))},
        text_in(record, cause, 32));
  }
  constexpr std::size_t description_start = 36;
  for (const auto& [path, save] : files) {
    if (save.starts_with("SaveVNLAdescription") && save.size() > description_start &&
        !paths.is_ordinary_input(path)) {
      const std::string description = text_in(save, description_start, 200);
      const std::size_t start = description.rfind(", dead (");
      if (start != std::string::npos && description.ends_with(')')) {
        Score score = with_cause({}, description.substr(start + 8, description.size() - start - 9));
        score.is_scored = score.fate == "quit";
        return score;
      }
    }
  }
  return std::nullopt;
}

// Three bytes of version are followed by records, in which each byte is masked by the one before. A
// saved character has a record too.
std::optional<Score> moria_score(std::string_view file) {
  constexpr std::size_t record_bytes = 73;
  static constexpr std::array classes{"Warrior", "Mage", "Priest", "Rogue", "Ranger", "Paladin"};
  for (std::size_t start = 3; start + record_bytes <= file.size(); start += record_bytes) {
    std::string record;
    for (std::size_t index = start + 1; index < start + record_bytes; ++index) {
      record += static_cast<char>(file[index] ^ file[index - 1]);
    }
    const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(record[index]); };
    if (const std::string cause = text_in(record, 47, 25); cause != "(saved)") {
      return with_cause(
          {.version = fmt::format("{:d}.{:d}.{:d}", file[0], file[1], file[2]),
           .points = static_cast<std::int32_t>(protocol::Reader(record).word()),
           .level = byte(14),
           .deepest = byte(16),
           .character = fmt::format("Level {} {}", byte(15), classes[byte(19) % classes.size()])},
          cause);
    }
  }
  return std::nullopt;
}

// The logfile of NetHack 3.4 does not say how a game was played, but one in explore mode is left
// out of the file `record`.
std::optional<Score> hack_score(std::string_view log, bool has_record) {
  std::istringstream line(std::string(log.substr(0, log.find('\n'))));
  Score score;
  std::string word;
  line >> score.version >> score.points >> word >> score.level >> score.deepest;
  for (int field = 0; field < 10 && line >> word; ++field) {
    constexpr int fields_before_role = 6;
    score.character += field < fields_before_role ? "" : word + ' ';
  }
  if (!std::getline(line, word, ',') || !std::getline(line, score.fate)) {
    return std::nullopt;
  }
  score.fate = score.fate.substr(0, score.fate.rfind(" Conduct="));
  score.is_win = score.fate.starts_with("ascended");
  score.is_scored = has_record || score.points == 0;
  return score;
}

}  // namespace

std::string result_in_scores(const EntryPaths& paths, const Files& files) {
  const daemon::GuestEntry& entry = paths.entry();
  const std::string_view list = contents_of(files, paths.whole(entry.scores));
  const auto score = entry.scores_format == "angband" ? angband_score(list, paths, files)
                     : entry.scores_format == "moria"
                         ? moria_score(list)
                         : hack_score(list, !contents_of(files, paths.whole("record")).empty());
  return score ? score->line() : "";
}

}  // namespace gloam::guest_engine
