#include "ops/cli/import/files/recording_import.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "ops/cli/import/old_server/ttyrec_file.hpp"
#include "sql/store/guests/guest_recordings.hpp"

namespace gloam::ops {
namespace {

struct OldRecording {
  sql::TtyrecName name;
  const std::string* path;
  std::int64_t started_at;
};

/// Imports the recordings of one player.
class RecordingImport {
 public:
  RecordingImport(const FileImport& import, const sql::Account& account)
      : import_(import),
        account_(account),
        quota_(import.settings.guests_recording_mib << 20),
        stored_(sql::imported_ttyrecs(import.database, account.id)) {}

  void offer(const std::string& game, const std::string& path) {
    // Servers compress a recording after its game, and it is still the same one.
    const std::string_view bare = without_packing_suffix(path);
    const sql::TtyrecName name(game, daemon::printable(name_part(bare)));
    try {
      const auto [first, is_new] = paths_.emplace(name, &path);
      if (is_new) {
        offered_.push_back({name, &path, ttyrec_start(import_.tree, path)});
      } else if (without_packing_suffix(*first->second) != bare) {
        throw daemon::Refusal(*first->second + " has the same name");
      }
    } catch (const daemon::Refusal& refusal) {
      refuse_unfit(game, path, refusal);
    }
  }

  void take_newest() {
    used_ = sql::own_recording_bytes(import_.database, account_.id);
    for (const auto& [name, sizes] : stored_) {
      used_ += paths_.contains(name) ? 0 : sizes.stored;
    }
    std::ranges::stable_sort(offered_, std::greater(), &OldRecording::started_at);
    for (const OldRecording& recording : offered_) {
      FileCounts& counts = import_.report.counts(recording.name.first, "recordings");
      try {
        is_full_ = is_full_ || quota_ == 0 || !take(recording, counts);
      } catch (const daemon::Refusal& refusal) {
        refuse_unfit(recording.name.first, *recording.path, refusal);
        continue;
      }
      if (is_full_) {
        ++counts.refused;
        import_.report.refuse_among(
            "recordings past guests.recording_mib", *recording.path,
            fmt::format("{}'s newer recordings fill guests.recording_mib", account_.name));
      } else {
        counts.places.insert(place_of(*recording.path, account_.name));
      }
    }
    if (has_stored_) {
      sql::enforce_recording_quota(import_.database, account_.id, quota_);
    }
  }

 private:
  void refuse_unfit(const std::string& game, const std::string& path,
                    const daemon::Refusal& refusal) const {
    ++import_.report.counts(game, "recordings").refused;
    import_.report.refuse_among(game + " recordings that cannot be used", path, refusal.what());
  }

  bool make_room(std::int64_t bytes) { return (used_ += bytes) <= quota_; }

  bool keep(const sql::TtyrecSizes& sizes, FileCounts& counts) {
    const bool fits = make_room(sizes.stored);
    counts.unchanged += fits ? 1 : 0;
    return fits;
  }

  /// Returns whether the recording fits in the quota.
  bool take(const OldRecording& recording, FileCounts& counts) {
    OldFile file = import_.tree.open(*recording.path);
    const auto earlier = stored_.find(recording.name);
    const bool is_known = earlier != stored_.end();
    if (is_known && earlier->second.file == file.size()) {
      return keep(earlier->second, counts);
    }
    const sql::Ttyrec ttyrec = read_ttyrec_file(std::move(file));
    if (is_known && earlier->second.length >= ttyrec.sizes.length) {
      if (!import_.is_dry_run) {
        sql::note_ttyrec_file_size(import_.database, account_.id, recording.name,
                                   ttyrec.sizes.file);
      }
      return keep(earlier->second, counts);
    }
    if (ttyrec.sizes.stored > quota_) {
      throw daemon::Refusal("it alone is larger than guests.recording_mib");
    }
    if (!make_room(ttyrec.sizes.stored)) {
      return false;
    }
    if (!import_.is_dry_run) {
      sql::Transaction transaction(import_.database);
      sql::store_ttyrec(import_.database, account_.id, recording.name, ttyrec);
      transaction.commit();
      has_stored_ = true;
    }
    ++(is_known ? counts.updated : counts.added);
    return true;
  }

  const FileImport& import_;
  const sql::Account& account_;
  std::int64_t quota_;
  std::map<sql::TtyrecName, sql::TtyrecSizes> stored_;
  std::map<sql::TtyrecName, const std::string*> paths_;
  std::vector<OldRecording> offered_;
  std::int64_t used_ = 0;
  bool is_full_ = false;
  bool has_stored_ = false;
};

}  // namespace

void import_recordings(const FileImport& import, const Claims& claims) {
  std::map<std::string, const sql::Account*> players;
  for (const GameClaims& game : claims) {
    for (const auto& [name, files] : game.recordings) {
      players[name] = files.account;
    }
  }
  for (const auto& [name, account] : players) {
    RecordingImport recordings(import, *account);
    for (const GameClaims& game : claims) {
      if (const auto files = game.recordings.find(name); files != game.recordings.end()) {
        for (const std::string* const path : files->second.paths) {
          recordings.offer(game.entry->name, *path);
        }
      }
    }
    recordings.take_newest();
  }
}

}  // namespace gloam::ops
