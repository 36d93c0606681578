#include "daemon/outward/feeds_folder.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <unistd.h>

#include <functional>
#include <set>

#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/descriptor.hpp"
#include "daemon/base/system/files.hpp"
#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/fields.hpp"
#include "sql/store/games/feeds.hpp"
#include "sql/store/guests/bot_files.hpp"
#include "sql/store/guests/guest_boards.hpp"
#include "sql/store/guests/guest_games.hpp"
#include "sql/store/guests/guest_logs.hpp"

namespace gloam::daemon {
namespace {

namespace fs = std::filesystem;

constexpr const char* progress_file = ".progress";

// A bot runs as another user, whatever the server's umask.
void make_public_folder(const fs::path& path) {
  if (!exists(path)) {
    make_public_folder(path.parent_path());
    make_folder(path);
    fs::permissions(path, static_cast<fs::perms>(0755));
  }
}

Descriptor open_public_file(const fs::path& path) {
  make_public_folder(path.parent_path());
  Descriptor file(checked(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0644),
                          "cannot write " + path.string()));
  fs::permissions(path, static_cast<fs::perms>(0644));
  return file;
}

}  // namespace

void FeedsFolder::put(const fs::path& path, std::string_view bytes) const {
  const fs::path draft = root_ / ".draft";
  fs::remove(draft);
  write_all(open_public_file(draft).get(), bytes, "cannot write " + path.string());
  make_public_folder(path.parent_path());
  fs::rename(draft, path);
}

// A bot looks for the dump as soon as it has read a game's line, so the dumps come first.
void FeedsFolder::update(sql::Connection& database) {
  const std::int64_t revision = sql::revision_of_feeds(database);
  if (revision_ == -1 && exists(root_ / progress_file)) {
    const auto progress = protocol::Fields::decode(read_file(root_ / progress_file, 1024));
    revision_ = progress.number("revision");
    last_dump_ = progress.number("dump");
  }
  // A name has been hidden, or the server restored.
  if (std::exchange(revision_, revision) != revision) {
    last_dump_ = 0;
    lengths_.clear();
  }
  if (copy_dumps(database)) {
    copy_feeds(database);
  }
  copy_whereis(database);
}

bool FeedsFolder::copy_dumps(sql::Connection& database) {
  constexpr int most_dumps = 500;
  const fs::path dumps = root_ / "dumps";
  if (last_dump_ == 0 && exists(root_ / progress_file)) {
    fs::remove_all(dumps);
    fs::remove(root_ / progress_file);
  }
  const std::vector<sql::DumpName> names = sql::dumps_after(database, last_dump_, most_dumps);
  for (const sql::DumpName& name : names) {
    // An imported line may have any name.
    if (could_be_name(name.player)) {
      put(dumps / name.player.substr(0, 1) / name.player / name.game / "dumplog" /
              fmt::format("{}.txt", name.started_at),
          without_controls(sql::guest_dump(database, name.result_id)));
    }
    last_dump_ = name.result_id;
  }
  if (!names.empty()) {
    put(root_ / progress_file, protocol::Fields{{"revision", std::to_string(revision_)},
                                                {"dump", std::to_string(last_dump_)}}
                                   .encode());
  }
  return std::ssize(names) < most_dumps;
}

// A file is overwritten in place, since a bot keeps its offset in it.
void FeedsFolder::copy_feeds(sql::Connection& database) {
  const auto copy = [&](const fs::path& path, std::int64_t length, const auto& read) {
    constexpr std::int64_t most_bytes = 8 << 20;
    const auto [known, is_new] = lengths_.try_emplace(path, 0);
    std::int64_t& written = known->second;
    if (is_new || written < length) {
      const std::string action = "cannot write " + path.string();
      const Descriptor file = open_public_file(path);
      const std::string bytes = read(written, std::min(length - written, most_bytes));
      checked(static_cast<int>(std::min<off_t>(lseek(file.get(), written, SEEK_SET), 0)), action);
      write_all(file.get(), bytes, action);
      written += std::ssize(bytes);
      if (written == length) {
        checked(ftruncate(file.get(), length), action);
      }
    }
  };
  const auto copy_feed = [&](const fs::path& path, const sql::Feed& feed) {
    copy(path, sql::feed_length(database, feed),
         std::bind_front(sql::read_feed, std::ref(database), feed));
  };
  for (const sql::Feed& feed :
       {sql::xlogfile_feed(), sql::livelog_feed(), sql::nethack_style_feed()}) {
    copy_feed(root_ / feed.name, feed);
  }
  for (const sql::GuestGame& game : sql::guest_games(database)) {
    const fs::path folder = root_ / "guests" / game.name;
    const bool is_crawl = game.results_format == "crawl";
    copy_feed(folder / (is_crawl ? "milestones" : "livelog"), sql::guest_livelog_feed(game.name));
    copy(folder / (is_crawl ? "logfile" : "xlogfile"), sql::guest_log_length(database, game.name),
         std::bind_front(sql::read_guest_log, std::ref(database), game.name));
  }
}

// Beholder learns who is playing from the names of dgamelaunch's lock files.
void FeedsFolder::copy_whereis(sql::Connection& database) {
  std::set<fs::path> current;
  for (const sql::Whereis& file : sql::whereis_files(database)) {
    const fs::path folder = root_ / "guests" / file.game;
    const fs::path whereis = folder / "whereis" / (file.player + ".whereis");
    const fs::path lock = folder / "inprogress" /
                          fmt::format("{}:{:%F.%T}.ttyrec", file.player,
                                      fmt::gmtime(static_cast<std::time_t>(file.started_at)));
    if (!exists(whereis) || read_file(whereis, 4096) != file.line) {
      put(whereis, file.line);
    }
    if (!exists(lock)) {
      put(lock, "");
    }
    current.insert({whereis, lock});
  }
  for (const sql::GuestGame& game : sql::guest_games(database)) {
    for (const char* const kind : {"whereis", "inprogress"}) {
      make_public_folder(root_ / "guests" / game.name / kind);
      for (const fs::path& path : fs::directory_iterator(root_ / "guests" / game.name / kind)) {
        if (!current.contains(path)) {
          fs::remove(path);
        }
      }
    }
  }
}

}  // namespace gloam::daemon
