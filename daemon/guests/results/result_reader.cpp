#include "daemon/guests/results/result_reader.hpp"

#include "daemon/base/system/log_events.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/folders/players_files.hpp"
#include "daemon/guests/results/result_line.hpp"

namespace gloam::daemon {

ResultReader::ResultReader(const GuestPaths& places, const GuestEntry& entry, std::string player)
    : shared_(places.shared(entry)), entry_(entry), player_(std::move(player)) {}

ResultReader::Place ResultReader::place_of(const std::string& path) const {
  const auto values = player_values(entry_, player_);
  const std::filesystem::path folder = filled_in(entry_.folder, values);
  const std::string whole = folder / filled_in(path, values);
  for (const std::string& shared : entry_.shared) {
    const std::string start = folder / shared;
    if (whole == start || (start.ends_with('/') && whole.starts_with(start))) {
      return {true, without_root(shared) + whole.substr(start.size())};
    }
  }
  return {false, std::filesystem::path(whole).lexically_relative(folder)};
}

std::optional<std::string> ResultReader::take(FolderFiles& files, const Place& place,
                                              std::int64_t offset, std::size_t most_bytes) const {
  if (place.is_shared) {
    auto part = read_below(shared_, place.path, offset, most_bytes);
    return part ? std::optional(std::move(part->bytes)) : std::nullopt;
  }
  const auto file = files.extract(place.path);
  return file ? std::optional(file.mapped().substr(0, most_bytes)) : std::nullopt;
}

std::int64_t ResultReader::shared_log_size() const {
  const Place place = entry_.results.empty() ? Place{} : place_of(entry_.results);
  return place.is_shared ? read_below(shared_, place.path, 0, 0).value_or(FilePart{}).size : 0;
}

std::vector<sql::ReportedLine> ResultReader::gather(FolderFiles& files, std::int64_t offset,
                                                    std::int64_t account_id) const {
  constexpr std::size_t mib = 1024 * 1024;
  constexpr std::size_t most_results = 100;
  std::vector<sql::ReportedLine> reported;
  if (entry_.results.empty()) {
    return reported;
  }
  const Place log = place_of(entry_.results);
  std::size_t room_for_dumps = 4 * mib;
  int complaints = 0;
  const std::string plain_name = lower_case(player_values(entry_, player_).at("plain_name"));
  for (const std::string& text : lines_of(take(files, log, offset, 16 * mib).value_or(""))) {
    try {
      ResultLine line(entry_.results_format, text);
      if (const std::string name = lower_case(line.result().player);
          log.is_shared && name != lower_case(player_) && name != plain_name) {
        continue;
      }
      if (reported.size() == most_results) {
        throw Refusal("one sitting has reported 100 already");
      }
      const auto dump = entry_.dump.empty() || room_for_dumps == 0
                            ? std::nullopt
                            : take(files, place_of(filled_in(entry_.dump, line.values())), 0,
                                   std::min(room_for_dumps, mib));
      room_for_dumps -= dump ? dump->size() : 0;
      // The game may have been given the plain name, and a player's own log can say anything.
      line.rename_player(player_);
      reported.push_back({line.text(), line.result(), account_id, dump});
    } catch (const Refusal& refusal) {
      if (!trimmed(text).empty() && ++complaints <= 3) {
        log_event(LogLevel::warning, "guest_result_refused",
                  {{"game", entry_.name}, {"player", player_}, {"cause", refusal.what()}});
      }
    }
  }
  return reported;
}

}  // namespace gloam::daemon
