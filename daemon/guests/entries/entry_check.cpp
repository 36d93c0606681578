#include "daemon/guests/entries/entry_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {
namespace {

void require_of_entry(bool holds, std::string_view field, const std::string& rule) {
  if (!holds) {
    throw EntryFault(field, fmt::format("{}: {}", field, rule));
  }
}

enum class PathKind { absolute, relative, either };

void check_entry_path(std::string_view field, const std::string& text, PathKind kind) {
  const std::filesystem::path path(text);
  require_of_entry(!path.relative_path().empty() && std::ranges::count(path, "..") == 0 &&
                       std::ranges::count(path, ".") == 0,
                   field, in_quotes(text) + " must name something, with no . or .. in it");
  require_of_entry(!text.starts_with('~'), field,
                   in_quotes(text) + " needs no ~, since paths start at the player's folder");
  require_of_entry(kind != PathKind::absolute || path.is_absolute(), field,
                   in_quotes(text) + " must start with /");
  require_of_entry(kind != PathKind::relative || path.is_relative(), field,
                   in_quotes(text) + " must be relative to the player's folder");
}

// A path outside the player's folder must be among the shared files.
void check_output_path(const GuestEntry& entry, std::string_view field, const std::string& path) {
  if (path.empty()) {
    return;
  }
  check_entry_path(field, path, PathKind::either);
  const auto holds_it = [&](const std::string& place) {
    return path == place || (place.ends_with('/') && path.starts_with(place));
  };
  require_of_entry(!path.starts_with('/') || holds_it(entry.folder + '/') ||
                       std::ranges::any_of(entry.shared, holds_it),
                   field, in_quotes(path) + " is neither in the player's folder nor shared");
}

void check_entry_paths(const GuestEntry& entry) {
  check_entry_path("folder", entry.folder, PathKind::absolute);
  for (const auto& [inside, outside] : entry.reads) {
    check_entry_path("reads", inside, PathKind::absolute);
    check_entry_path("reads", outside, PathKind::absolute);
  }
  for (const std::string& path : entry.pins) {
    check_entry_path("pins", path, PathKind::absolute);
  }
  for (const auto& [path, contents] : entry.files) {
    check_entry_path("files", path, PathKind::absolute);
  }
  for (const auto& [field, paths] :
       {std::pair("make", &entry.make), {"discard", &entry.discard}, {"keeps", &entry.keeps}}) {
    for (const std::string& path : *paths) {
      check_entry_path(field, path, PathKind::relative);
    }
  }
  for (const auto& [field, paths] :
       {std::pair("shared", &entry.shared), {"caches", &entry.caches}}) {
    for (const std::string& path : *paths) {
      check_entry_path(field, path, PathKind::either);
      require_of_entry(path.find('{') == std::string::npos, field,
                       in_quotes(path) + " must be the same for every player");
    }
  }
  for (const std::string& pattern : entry.bones) {
    require_of_entry(pattern.find('/') == std::string::npos && !pattern.starts_with('.'), "bones",
                     in_quotes(pattern) + " must be of files at the top of the player's folder");
  }
  if (!entry.options.empty()) {
    check_entry_path("options", entry.options, PathKind::relative);
  }
  check_output_path(entry, "results", entry.results);
  check_output_path(entry, "dump", entry.dump);
  check_output_path(entry, "scores", entry.scores);
  check_output_path(entry, "livelog", entry.livelog);
  check_output_path(entry, "whereis", entry.whereis);
}

// A word with a space in it may be a script, whose braces are not placeholders.
void check_placeholders(const GuestEntry& entry, std::string_view field, const std::string& word) {
  const std::string filled = filled_in(word, player_values(entry, "name"));
  require_of_entry(word.find(' ') != std::string::npos || filled.find('{') == std::string::npos,
                   field,
                   in_quotes(word) + " can have only {name}, {plain_name}, {initial} and {uid}");
}

void check_screen_patterns(const GuestEntry& entry) {
  for (const std::string& pattern : entry.figures) {
    const auto opened = std::ranges::count(pattern, '{');
    require_of_entry(opened >= 1 && opened <= 2 && std::ranges::count(pattern, '}') == opened &&
                         !pattern.starts_with('{'),
                     "figures",
                     in_quotes(pattern) + " must start with text, and have one or two of {NAME}");
  }
  for (const auto& [milestone, sign] : entry.milestones) {
    const auto head = protocol::split_words(milestone.substr(0, milestone.find(": ")));
    const bool has_kind = head.size() == 1 || (head.size() == 4 && head[1] == "from" &&
                                               protocol::lists("depth turns xl", head[2]) &&
                                               protocol::parse_integer(head[3]));
    require_of_entry(
        has_kind && milestone.find(": ") != std::string::npos &&
            printable(milestone) == milestone && !trimmed(sign).empty(),
        "milestones",
        in_quotes(milestone) +
            R"( must be as in "KIND: MESSAGE" = "TEXT", or "KIND from depth 5: MESSAGE" = "TEXT")");
  }
  require_of_entry(std::ranges::count(entry.hides, "") == 0, "hides", "must have no empty text");
}

void check_import_paths(const GuestEntry& entry) {
  const ImportPaths& old = entry.old;
  for (const auto& [field, patterns] : {std::pair("import.saves", &old.saves),
                                        {"import.options", &old.options},
                                        {"import.templates", &old.templates},
                                        {"import.recordings", &old.recordings},
                                        {"import.results", &old.results},
                                        {"import.dumps", &old.dumps}}) {
    for (const std::string& pattern : *patterns) {
      check_entry_path(field, pattern, PathKind::either);
      require_of_entry(!pattern.ends_with('/'), field, in_quotes(pattern) + " must match files");
      require_of_entry(patterns == &old.results || patterns == &old.dumps ||
                           patterns == &old.templates ||
                           pattern.find("{name}") != std::string::npos,
                       field, in_quotes(pattern) + " must have {name} in it");
    }
  }
  require_of_entry(old.save_format.empty() || old.save_format == "nethack", "import.save_format",
                   "must be nethack, or empty");
  if (!old.saves.empty()) {
    check_entry_path("import.save_as", old.save_as, PathKind::relative);
    require_of_entry(!old.save_as.ends_with('/'), "import.save_as", "must name a file");
  }
}

}  // namespace

void check_entry(const GuestEntry& entry) {
  constexpr std::size_t most_title_bytes = 30;
  require_of_entry(!entry.name.empty() && entry.name.size() <= 20 && entry.name.front() >= 'a' &&
                       entry.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") ==
                           std::string::npos,
                   "its name",
                   "must be up to 20 ASCII letters, digits or -, and start with a letter");
  require_of_entry(!entry.title.empty() && entry.title.size() <= most_title_bytes &&
                       printable(entry.title) == entry.title,
                   "title", "must be 1 to 30 printable ASCII characters");
  require_of_entry(!entry.command.empty(), "command", "is missing");
  for (const auto& [field, words] :
       {std::pair("command", &entry.command), {"prepare", &entry.prepare}}) {
    require_of_entry(
        words->empty() || (words->front().starts_with('/') &&
                           (words->size() > 1 || words->front().find(' ') == std::string::npos)),
        field, R"(must be a program's whole path and its arguments: ["/usr/games/x", "-u"])");
  }
  for (const auto& [name, value] : entry.environment) {
    require_of_entry(!name.empty() && name.find('=') == std::string::npos, "environment",
                     in_quotes(name) + " is no variable's name");
  }
  require_of_entry(entry.charset == "UTF-8" || entry.charset == "CP437", "charset",
                   "must be UTF-8 or CP437");
  require_of_entry(entry.uid >= 1 && entry.uid <= 65533, "uid", "must be from 1 to 65533");
  require_of_entry(entry.save_signal == "HUP" || entry.save_signal == "TERM" ||
                       entry.save_signal == "INT" || entry.save_signal == "QUIT",
                   "save_signal", "must be HUP, TERM, INT or QUIT");
  require_of_entry(entry.results.empty() || entry.results_format == "xlogfile" ||
                       entry.results_format == "crawl",
                   "results_format", "must be xlogfile or crawl");
  require_of_entry(entry.dump.empty() || !entry.results.empty(), "dump", "needs results");
  require_of_entry(!entry.is_recorded || !entry.results.empty() || !entry.scores.empty(),
                   "recorded", "needs results or scores, or no game could end");
  require_of_entry(entry.scores.empty() || !entry.scores_format.empty(), "scores",
                   "needs scores_format");
  require_of_entry(entry.save_keys.size() <= 16, "save_keys", "must be at most 16 keys");
  for (const auto& [field, words] : {std::pair("command", entry.command),
                                     {"make", entry.make},
                                     {"folder", {entry.folder}},
                                     {"options", {entry.options}},
                                     {"results", {entry.results}}}) {
    for (const std::string& word : words) {
      check_placeholders(entry, field, word);
    }
  }
  check_entry_paths(entry);
  check_import_paths(entry);
  check_screen_patterns(entry);
}

}  // namespace gloam::daemon
