#include "daemon/guests/hosting/save_folders.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/log_events.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/guests/folders/bones_pool.hpp"
#include "daemon/guests/folders/players_files.hpp"
#include "daemon/guests/mirror/folder_walk.hpp"
#include "daemon/guests/results/result_reader.hpp"
#include "game/protocol/wire/crypto.hpp"
#include "sql/store/guests/guest_folders.hpp"
#include "sql/store/guests/guest_games.hpp"

namespace gloam::daemon {
namespace {

/// This file says whose a folder is. It is written beside the folder once that is complete.
constexpr const char* ticket_file = "ticket";
/// The most that `guests.folder_mib` can ever have been.
constexpr std::size_t largest_stored_folder = std::size_t{256} << 20;

std::string options_digest(std::string_view contents) {
  return protocol::to_hex(protocol::digest(contents));
}

// Some games write their own options. An edit in the lobby during the sitting wins over that.
void keep_changed_options(sql::Connection& database, const protocol::Fields& ticket,
                          FolderFiles& files) {
  const auto file = files.extract(ticket.text("options_path"));
  const std::int64_t account_id = ticket.number("account");
  const std::string game = ticket.text("game");
  if (file && file.mapped().size() <= sql::most_guest_options_bytes &&
      options_digest(file.mapped()) != ticket.text("options") &&
      options_digest(sql::guest_options_of(database, account_id, game).contents) ==
          ticket.text("options")) {
    sql::save_guest_options(database, account_id, game, file.mapped());
  }
}

}  // namespace

SaveFolders::SaveFolders(GuestPaths places, const Reloadable<GuestSettings>& settings)
    : places_(std::move(places)),
      settings_(settings),
      most_bytes_(static_cast<std::size_t>(settings->guests_folder_mib) << 20) {}

void SaveFolders::unpack_shared_files(sql::Connection& database, const GuestEntry& entry) const {
  make_folder(places_.locks());
  make_folder(places_.sitting_folders());
  if (!exists(places_.shared(entry))) {
    const std::string copy = sql::guest_shared_files(database, entry.name);
    write_folder(places_.shared(entry),
                 copy.empty() ? FolderFiles() : unpack_files(copy, largest_stored_folder));
  }
  make_folder(places_.caches(entry));
  for (const std::string& path : entry.shared) {
    ensure_below(places_.shared(entry), without_root(path));
  }
  for (const std::string& path : entry.caches) {
    ensure_below(places_.caches(entry), without_root(path));
  }
}

Descriptor SaveFolders::try_lock(const std::string& key) const {
  const std::filesystem::path path = places_.locks() / key;
  Descriptor lock(checked(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600),
                          "cannot write " + path.string()));
  return flock(lock.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(lock) : Descriptor();
}

// Going on without that node loses the whole sitting. The node is usually back within seconds,
// since it or the database is only restarting.
bool SaveFolders::has_waited_for_node(std::int64_t sitting_id) const {
  using namespace std::chrono_literals;
  const auto now = std::chrono::steady_clock::now();
  const std::lock_guard guard(waits_mutex_);
  std::erase_if(waits_, [&](const auto& wait) { return now - wait.second.last > 5s; });
  Wait& wait = waits_.try_emplace(sitting_id, Wait{now, now}).first->second;
  wait.last = now;
  return now - wait.first >= 10s;
}

std::shared_ptr<FolderLock> SaveFolders::unpack_for_sitting(sql::Connection& database,
                                                            const GuestEntry& entry,
                                                            const sql::Account& player,
                                                            std::int64_t node_id) const {
  const std::string key = GuestPaths::key(entry.name, player.id);
  Descriptor lock = try_lock(key);
  if (!lock) {
    return nullptr;
  }
  store(database, key);
  if (!has_spare_folders(GuestSettings::folders_to_spare)) {
    log_event(LogLevel::warning, "guest_disk_full",
              {{"folder", places_.root.string()}, {"player", player.name}});
    throw Refusal("the server's disk is nearly full, so a game could not save; try again later");
  }
  const std::int64_t stranded = sql::stranded_sitting(database, player.id, entry.name, node_id);
  // With the lock held, nothing of this player's game runs at this node.
  sql::end_stranded_sitting(database, player.id, entry.name, node_id,
                            stranded != 0 && has_waited_for_node(stranded) ? stranded : 0);
  const auto claim = sql::begin_sitting(database, player.id, entry.name, node_id);
  if (!claim) {
    return nullptr;
  }
  try {
    write_players_folder(database, entry, player, *claim);
  } catch (const std::exception&) {
    sql::end_sitting(database, *claim);
    throw;
  }
  return std::make_shared<FolderLock>(FolderLock{key, claim->id, std::move(lock)});
}

void SaveFolders::write_players_folder(sql::Connection& database, const GuestEntry& entry,
                                       const sql::Account& player,
                                       const sql::SittingClaim& claim) const {
  const std::string key = GuestPaths::key(entry.name, player.id);
  const std::filesystem::path home = places_.home(key);
  const auto values = player_values(entry, player.name);
  const auto stored = sql::guest_folder_of(database, player.id, entry.name);
  protocol::Fields ticket{{"game", entry.name}, {"player", player.name}, {"token", claim.token}};
  FolderFiles files = stored ? unpack_files(*stored, largest_stored_folder) : FolderFiles();
  BonesPool(places_, entry).lend(files, ticket);
  write_folder(home, files);
  // A player's process may have removed permissions from the shared files.
  restore_permissions(places_.shared(entry));
  for (const auto* const paths : {&entry.make, &entry.shared, &entry.caches}) {
    for (const std::string& path : *paths) {
      if (!path.starts_with('/')) {
        ensure_below(home, filled_in(path, values));
      }
    }
  }
  if (!entry.options.empty()) {
    const std::string path = filled_in(entry.options, values);
    const std::string contents = sql::guest_options_of(database, player.id, entry.name).contents;
    ensure_below(home, path);
    write_file(home / path, contents);
    ticket.set("options_path", path);
    ticket.set("options", options_digest(contents));
  }
  ticket.set("account", player.id);
  ticket.set("sitting", claim.id);
  ticket.set("log_offset", ResultReader(places_, entry, player.name).shared_log_size());
  // Without the sync, files that a power cut left incomplete could replace the stored ones.
  sync_folder(home);
  replace_file(places_.sitting_folder(key) / ticket_file, ticket.encode(), 0600);
}

bool SaveFolders::is_overfull(const std::string& key) const {
  return exists(places_.overfull_mark(key)) || holds_more_than(places_.home(key), most_bytes_);
}

bool SaveFolders::has_spare_folders(std::int64_t count) const {
  return free_bytes_at(open_folder(places_.sitting_folders()).get()) >=
         (settings_->guests_reserve_mib + count * settings_->guests_folder_mib) << 20;
}

// The database may be on this disk, and writes a folder twice: to its log and to its table. Half of
// the reserve is for that, and the other half is for everybody's keys.
void SaveFolders::require_room_to_store(const std::filesystem::path& folder) const {
  const std::int64_t space = free_bytes_at(open_folder(places_.sitting_folders()).get()) -
                             (settings_->guests_reserve_mib << 20) / 2;
  if (holds_more_than(folder, static_cast<std::size_t>(std::max<std::int64_t>(space, 0) / 2))) {
    throw Refusal("the server's disk is nearly full, so a saved game must wait; try again later");
  }
}

// The file is rewritten in place, since running games have it mounted.
void SaveFolders::restore_overfull_files(sql::Connection& database, const GuestEntry& entry) const {
  for (const std::string& shared : entry.shared) {
    const std::string path = without_root(shared);
    const auto file = read_below(places_.shared(entry), path, 0, 0);
    if (!file || file->size <= static_cast<std::int64_t>(most_bytes_)) {
      continue;
    }
    const std::string copy = sql::guest_shared_files(database, entry.name);
    const std::string contents =
        copy.empty() ? "" : unpack_files(copy, largest_stored_folder)[path];
    // If the limit has been lowered, the copy is no smaller.
    if (contents.size() <= most_bytes_) {
      write_file(places_.shared(entry) / path, contents);
      log_event(LogLevel::warning, "guest_shared_file_put_back",
                {{"game", entry.name}, {"file", path}});
    }
  }
}

StoreOutcome SaveFolders::store(sql::Connection& database, const std::string& key) const {
  const std::filesystem::path sitting_folder = places_.sitting_folder(key);
  if (!exists(sitting_folder / ticket_file)) {
    remove_folder(sitting_folder);
    return {};
  }
  const auto ticket =
      protocol::Fields::decode(read_file(sitting_folder / ticket_file, 1024 * 1024));
  // If the game's entry has been removed, its folder is stored whole, and its results wait there
  // for a later sitting.
  const GuestEntry entry = entry_named(settings_->guest_entries, ticket.text("game"));
  const std::int64_t account_id = ticket.number("account");
  const std::string player = ticket.text("player");
  // Large folders are stored one at a time, so that two never count on the same free space.
  std::unique_lock one_at_a_time(storing_mutex_, std::defer_lock);
  if (holds_more_than(places_.home(key), most_bytes_ / 16)) {
    one_at_a_time.lock();
  }
  StoreOutcome outcome;
  FolderFiles files;
  if (is_overfull(key)) {
    outcome.trouble = fmt::format("its files grew past the limit of {} MiB", most_bytes_ >> 20);
  } else {
    require_room_to_store(places_.home(key));
    files = read_folder(places_.home(key));
  }
  const auto lines =
      ResultReader(places_, entry, player).gather(files, ticket.number("log_offset"), account_id);
  std::erase_if(files, [&](const auto& file) { return is_discarded(entry, file.first); });
  const BonesPool pool(places_, entry);
  const FolderFiles bones = pool.extract(files);

  sql::Transaction transaction(database);
  if (!sql::end_sitting(database, {ticket.number("sitting"), ticket.text("token")})) {
    outcome.trouble = "the game has been taken up elsewhere since";
  }
  if (outcome.trouble.empty()) {
    keep_changed_options(database, ticket, files);
    sql::save_guest_folder(database, account_id, entry.name, pack_files(files));
  }
  // After a restore the folder may belong to an account that no longer exists.
  if (const auto owner = sql::find_account(database, player); owner && owner->id == account_id) {
    sql::add_guest_results(database, entry.name, lines);
  }
  transaction.commit();

  if (!outcome.trouble.empty()) {
    set_folder_aside(key, player, outcome.trouble);
  }
  std::filesystem::remove(sitting_folder / ticket_file);
  if (outcome.trouble.empty()) {
    pool.take_back(bones, ticket);
  }
  remove_folder(sitting_folder);
  copy_shared_files(database, entry);
  for (const sql::ReportedLine& line : lines) {
    outcome.results.push_back(line.result);
  }
  return outcome;
}

// Only a player's latest folder is kept, and only a few oversized ones, so that they cannot fill
// the disk.
void SaveFolders::set_folder_aside(const std::string& key, const std::string& player,
                                   const std::string& cause) const {
  const std::filesystem::path place = places_.set_aside() / key;
  const bool is_kept = !is_overfull(key) || !holds_more_than(places_.set_aside(), 8 * most_bytes_);
  if (is_kept) {
    make_folder(places_.set_aside());
    remove_folder(place);
    std::filesystem::rename(places_.home(key), place);
  }
  log_event(LogLevel::warning, "guest_folder_not_stored",
            {{"player", player}, {"cause", cause}, {"kept_in", is_kept ? place.string() : ""}});
}

// Other games may be writing these files, so a failure is only logged and the older copy stays.
void SaveFolders::copy_shared_files(sql::Connection& database, const GuestEntry& entry) const {
  try {
    if (entry.shared.empty() && entry.bones.empty()) {
      return;
    }
    restore_overfull_files(database, entry);
    if (holds_more_than(places_.shared(entry), most_bytes_)) {
      throw std::runtime_error(places_.shared(entry).string() +
                               " is larger than guests.folder_mib");
    }
    require_room_to_store(places_.shared(entry));
    sql::save_guest_shared_files(database, entry.name,
                                 pack_files(read_folder(places_.shared(entry))));
  } catch (const std::exception& error) {
    log_event(LogLevel::warning, "guest_shared_files_not_stored",
              {{"game", entry.name}, {"cause", error.what()}});
  }
}

void SaveFolders::end_forgotten_sittings(sql::Connection& database, std::int64_t node_id) const {
  for (const sql::OpenSitting& sitting : sql::open_sittings_at(database, node_id)) {
    const std::string key = GuestPaths::key(sitting.game, sitting.account_id);
    // A sitting that is being begun, played or stored holds the lock. `sweep` handles one that has
    // left a folder.
    if (const Descriptor lock = try_lock(key); lock && !exists(places_.sitting_folder(key))) {
      sql::end_stranded_sitting(database, sitting.account_id, sitting.game, node_id, 0);
    }
  }
}

void SaveFolders::sweep(sql::Connection& database) const {
  std::error_code absent;
  for (const auto& sitting_folder : std::vector<std::filesystem::path>(
           std::filesystem::directory_iterator(places_.sitting_folders(), absent), {})) {
    try {
      if (const Descriptor lock = try_lock(sitting_folder.filename())) {
        store(database, sitting_folder.filename());
      }
    } catch (const sql::DatabaseError&) {
      throw;
    } catch (const std::exception& error) {
      log_event(LogLevel::warning, "guest_folder_not_stored",
                {{"cause", error.what()}, {"kept_in", sitting_folder.string()}});
    }
  }
}

}  // namespace gloam::daemon
