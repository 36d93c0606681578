#include "ops/cli/import/files/claims.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "daemon/base/system/text.hpp"
#include "ops/cli/import/old_server/path_pattern.hpp"

namespace gloam::ops {
namespace {

struct ClaimKind {
  const char* field;
  std::vector<std::string> daemon::ImportPaths::*patterns;
  /// Null for logs, which belong to no player.
  FilesByPlayer GameClaims::*files;
};

constexpr std::array<ClaimKind, 4> claim_kinds{
    {{"saves", &daemon::ImportPaths::saves, &GameClaims::saves},
     {"options", &daemon::ImportPaths::options, &GameClaims::options},
     {"recordings", &daemon::ImportPaths::recordings, &GameClaims::recordings},
     {"results", &daemon::ImportPaths::results, nullptr}}};

struct Claim {
  GameClaims* game;
  const ClaimKind* kind;
  std::set<std::string> names;
};

std::vector<Claim> claims_on(const std::string& path, Claims& games) {
  std::vector<Claim> claims;
  for (GameClaims& game : games) {
    for (const ClaimKind& kind : claim_kinds) {
      if ((kind.files == nullptr && game.entry->results_format.empty()) ||
          (kind.files == &GameClaims::options && game.entry->options.empty())) {
        continue;
      }
      // The game chooses a save's name, so a save with `.gz` added is a different file.
      const bool may_be_packed = kind.files == nullptr || kind.files == &GameClaims::recordings;
      const std::string_view bare = may_be_packed ? without_packing_suffix(path) : path;
      std::set<std::string> names;
      for (const std::string& pattern : game.entry->old.*kind.patterns) {
        names.merge(names_by_pattern(pattern, path));
        if (bare != path) {
          names.merge(names_by_pattern(pattern, bare));
        }
      }
      if (!names.empty()) {
        claims.push_back({&game, &kind, std::move(names)});
      }
    }
  }
  return claims;
}

/// Guesses which field of `import` should match the path. Returns empty if there is none.
std::string_view apparent_kind(std::string_view path) {
  const std::string_view name = without_packing_suffix(name_part(path));
  const std::string folder = '/' + std::string(folder_part(path));
  if (name.ends_with(".ttyrec")) {
    return "recordings";
  }
  if (name.starts_with("xlogfile") ||
      (name.starts_with("logfile") && folder.ends_with("/saves/"))) {
    return "results";
  }
  if (name.ends_with(".cs") || (folder.ends_with("/save/") && !name.ends_with(".bak"))) {
    return "saves";
  }
  const bool is_among_players = folder.find("/rcfiles/") != std::string::npos ||
                                folder.find("/userdata/") != std::string::npos;
  return is_among_players && name.ends_with("rc") ? "options" : "";
}

// NetHack names a level file by the user's number, the player and the level.
bool is_first_level_file(std::string_view name) {
  const std::size_t player = name.find_first_not_of("0123456789");
  return name.ends_with(".0") && player > 0 && name.find('.') == name.size() - 2 &&
         name[player] != '.';
}

void report_stray(const FileImport& import, const std::string& path) {
  if (is_first_level_file(name_part(path))) {
    import.report.refuse_among("games that are not saved", path,
                               "its game is running or has crashed; let it save, or run recover");
  }
  // dgamelaunch names the lock of a running game after its recording.
  const std::string_view kind =
      path.find("inprogress") == std::string::npos ? apparent_kind(path) : "";
  if (!kind.empty()) {
    import.report.refuse_among(fmt::format("{} of no hosted game", kind), path,
                               fmt::format("no hosted game's import.{} matches it", kind));
  }
}

void grant(const FileImport& import, const std::string& path, const Claim& claim) {
  if (claim.kind->files == nullptr) {
    claim.game->logs.push_back(&path);
    return;
  }
  std::vector<std::string> known;
  std::ranges::copy_if(claim.names, std::back_inserter(known),
                       [&](const std::string& name) { return import.owners.knows(name); });
  const sql::Account* const account =
      known.size() == 1 ? import.owners.account_of(known.front()) : nullptr;
  if (account != nullptr) {
    PlayerFiles& files = (claim.game->*claim.kind->files)[account->name];
    files.account = account;
    files.paths.push_back(&path);
    return;
  }
  const std::string& game = claim.game->entry->name;
  const char* const field = claim.kind->field;
  ++import.report.counts(game, field).refused;
  if (known.size() > 1) {
    import.report.refuse(path,
                         fmt::format("it could belong to {}; narrow guests.games.{}.import.{}",
                                     daemon::joined(known, " or "), game, field));
    return;
  }
  import.report.refuse_among(fmt::format("{} {} of nobody here", game, field), path,
                             known.empty() ? "the old server has no account of that name"
                             : import.owners.is_deleted(known.front())
                                 ? fmt::format("{} has deleted their account here", known.front())
                                 : fmt::format("the account {} was not taken", known.front()));
}

/// A `*` must not choose between versions of a game, since results cannot be taken out again.
bool refuse_versions(const FileImport& import, const std::string& game, const char* field,
                     const std::vector<std::string>& patterns,
                     const std::set<std::string>& places) {
  const bool is_guess =
      places.size() > 1 && std::ranges::any_of(patterns, [](const std::string& each) {
        return folder_part(each).find('*') != std::string_view::npos;
      });
  if (is_guess) {
    import.report.refuse(
        fmt::format("{} {}", game, field),
        fmt::format(
            "they are in {}; name those that belong, with no *, in guests.games.{}.import.{}",
            daemon::joined({places.begin(), places.end()}, " and "), game, field));
  }
  return is_guess;
}

void drop_mixed_versions(const FileImport& import, GameClaims& game) {
  const daemon::GuestEntry& entry = *game.entry;
  std::set<std::string> places;
  for (const auto& [player, files] : game.saves) {
    for (const std::string* const path : files.paths) {
      places.insert(place_of(*path, player));
    }
  }
  if (refuse_versions(import, entry.name, "saves", entry.old.saves, places)) {
    game.saves.clear();
  }
  places.clear();
  for (const std::string* const path : game.logs) {
    places.emplace(folder_part(*path));
  }
  if (refuse_versions(import, entry.name, "results", entry.old.results, places)) {
    game.logs.clear();
  }
}

void report_unreachable_paths(const FileImport& import) {
  for (const auto& [folder, cause] : import.tree.closed_folders()) {
    import.report.refuse_among("folders that cannot be listed", folder,
                               "it cannot be listed: " + cause);
  }
  std::vector<std::string> patterns;
  for (const daemon::GuestEntry& entry : import.settings.guest_entries.sound) {
    for (const ClaimKind& kind : claim_kinds) {
      std::ranges::copy(entry.old.*kind.patterns, std::back_inserter(patterns));
    }
    std::ranges::copy(entry.old.dumps, std::back_inserter(patterns));
  }
  for (const std::string& link : import.tree.links()) {
    if (std::ranges::any_of(patterns,
                            [&](const auto& each) { return leads_through(each, link); })) {
      import.report.refuse_among("symbolic links", link,
                                 "it is a symbolic link, and none is followed");
    }
  }
}

}  // namespace

Claims claim_files(const FileImport& import) {
  Claims games;
  for (const daemon::GuestEntry& entry : import.settings.guest_entries.sound) {
    games.push_back({.entry = &entry});
  }
  report_unreachable_paths(import);
  for (const std::string& path : import.tree.paths()) {
    const std::vector<Claim> claims = claims_on(path, games);
    if (claims.empty()) {
      report_stray(import, path);
    } else if (claims.size() == 1) {
      grant(import, path, claims.front());
    } else {
      const auto setting = [&](std::size_t index) {
        return fmt::format("guests.games.{}.import.{}", claims[index].game->entry->name,
                           claims[index].kind->field);
      };
      import.report.refuse_among("files that several patterns match", path,
                                 fmt::format("both {} and {} match it", setting(0), setting(1)));
    }
  }
  for (GameClaims& game : games) {
    drop_mixed_versions(import, game);
  }
  return games;
}

std::string place_of(const std::string& path, const std::string& player) {
  const std::string name = daemon::lower_case(player);
  std::string place;
  for (const std::filesystem::path& step : std::filesystem::path(path).parent_path()) {
    const std::string lower = daemon::lower_case(step.string());
    place += (lower == name ? "NAME" : lower == name.substr(0, 1) ? "N" : step.string()) + '/';
  }
  return place.empty() ? "./" : place;
}

}  // namespace gloam::ops
