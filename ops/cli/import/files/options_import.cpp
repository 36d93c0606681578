#include "ops/cli/import/files/options_import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/crypto.hpp"
#include "ops/cli/import/old_server/path_pattern.hpp"
#include "sql/store/guests/guest_games.hpp"
#include "sql/store/guests/imported_files.hpp"

namespace gloam::ops {
namespace {

struct OldOptions {
  const std::string* path;
  std::int64_t changed_at;
  std::string contents;
  bool is_edited = false;
};

/// A file's lines without its comments, which a template's next version is apt to change.
using OptionLines = std::vector<std::string>;

OptionLines option_lines(std::string_view contents) {
  OptionLines lines;
  for (const std::string& line : daemon::lines_of(daemon::without_byte_order_mark(contents))) {
    if (const std::string_view text = daemon::trimmed(line); !text.empty() && text[0] != '#') {
      lines.emplace_back(text);
    }
  }
  return lines;
}

std::string options_in(const OldFile& file) {
  return file.bytes(sql::most_guest_options_bytes,
                    fmt::format("{} MiB", sql::most_guest_options_bytes >> 20));
}

/// The set includes an empty template, which matches a file that sets nothing.
std::set<OptionLines> templates_of(const FileImport& import, const daemon::GuestEntry& entry) {
  std::set<OptionLines> templates{OptionLines()};
  for (const std::string& pattern : entry.old.templates) {
    for (const std::string& path : import.tree.starting_with(fixed_start(pattern))) {
      try {
        if (!names_by_pattern(pattern, path).empty()) {
          templates.insert(option_lines(options_in(import.tree.open(path))));
        }
      } catch (const daemon::Refusal& refusal) {
        import.report.remark(path, fmt::format("not used as a template: {}", refusal.what()));
      }
    }
  }
  return templates;
}

// Crawl's servers give everybody a file for each version, so refusing duplicates would import none.
// An edited file wins, because the newest is often an untouched copy of a template.
std::optional<OldOptions> latest_options(const FileImport& import, const PlayerFiles& files,
                                         const std::set<OptionLines>& templates,
                                         FileCounts& counts) {
  std::vector<OldOptions> found;
  for (const std::string* const path : files.paths) {
    try {
      const OldFile file = import.tree.open(*path);
      OldOptions options{path, file.changed_at(), options_in(file)};
      options.is_edited = !templates.contains(option_lines(options.contents));
      found.push_back(std::move(options));
    } catch (const daemon::Refusal& refusal) {
      ++counts.refused;
      import.report.refuse(*path, refusal.what());
    }
  }
  if (found.empty()) {
    return std::nullopt;
  }
  const OldOptions& latest = *std::ranges::max_element(found, {}, [](const OldOptions& each) {
    return std::tuple(each.is_edited, each.changed_at, each.path);
  });
  for (const OldOptions& other : found) {
    if (other.is_edited && other.contents != latest.contents) {
      ++counts.refused;
      import.report.refuse_among("options of other versions", *other.path,
                                 *latest.path + " differs, and was changed last");
    }
  }
  return latest;
}

/// Returns false if the player's options here must stay.
bool store_options(const FileImport& import, const sql::FileSlot& slot, const OldOptions& old,
                   FileCounts& counts) {
  sql::Connection& database = import.database;
  const std::string digest(protocol::view(protocol::digest(old.contents)));
  const auto earlier = sql::imported_file(database, slot);
  const sql::GuestOptions here = sql::guest_options_of(database, slot.account_id, slot.game);
  if ((earlier && earlier->file_digest == digest) ||
      (here.is_own && here.contents == old.contents)) {
    ++counts.unchanged;
    return true;
  }
  const bool is_untouched =
      earlier ? here.is_own &&
                    protocol::view(protocol::digest(here.contents)) == earlier->stored_digest &&
                    !sql::has_played_here(database, slot.account_id, slot.game)
              : !here.is_own;
  if (!is_untouched) {
    return false;
  }
  if (!import.is_dry_run) {
    sql::Transaction transaction(database);
    if (!sql::swap_guest_options(database, slot,
                                 here.is_own ? std::optional(here.contents) : std::nullopt,
                                 old.contents)) {
      return false;
    }
    sql::note_imported_file(database, slot, {*old.path, digest, digest});
    transaction.commit();
  }
  ++(earlier ? counts.updated : counts.added);
  return true;
}

}  // namespace

void import_options(const FileImport& import, const GameClaims& game) {
  const std::string& name = game.entry->name;
  const std::set<OptionLines> templates = templates_of(import, *game.entry);
  for (const auto& [player, files] : game.options) {
    FileCounts& counts = import.report.counts(name, "options");
    const auto old = latest_options(import, files, templates, counts);
    if (!old) {
      continue;
    }
    if (store_options(import, {files.account->id, name, "options"}, *old, counts)) {
      counts.places.insert(place_of(*old->path, player));
    } else {
      ++counts.refused;
      import.report.refuse(*old->path,
                           fmt::format("{} has edited or played with their options here", player));
    }
  }
}

}  // namespace gloam::ops
