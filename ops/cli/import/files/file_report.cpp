#include "ops/cli/import/files/file_report.hpp"

#include <fmt/core.h>

#include <vector>

#include "daemon/base/system/text.hpp"

namespace gloam::ops {
namespace {

constexpr std::int64_t most_lines_in_group = 20;

}  // namespace

void FileReport::remark(std::string_view subject, std::string_view words) const {
  fmt::print("{}: {}\n", daemon::printable(subject), daemon::printable(words));
}

void FileReport::refuse(std::string_view subject, std::string_view cause) {
  has_refusals_ = true;
  remark(subject, fmt::format("not taken: {}", cause));
}

void FileReport::refuse_among(const std::string& group, std::string_view subject,
                              std::string_view cause) {
  if (++groups_[group] <= most_lines_in_group || lists_all_) {
    refuse(subject, cause);
  }
}

FileCounts& FileReport::counts(const std::string& game, std::string_view kind) {
  return counts_by_subject_[fmt::format("{} {}", game, kind)];
}

void FileReport::finish() const {
  for (const auto& [group, count] : groups_) {
    if (count > most_lines_in_group && !lists_all_) {
      remark(group,
             fmt::format("{} more not taken, which --list-all names", count - most_lines_in_group));
    }
  }
  for (const auto& [subject, counts] : counts_by_subject_) {
    constexpr std::size_t most_places = 10;
    std::vector<std::string> places(counts.places.begin(), counts.places.end());
    if (places.size() > most_places) {
      places.resize(most_places);
      places.push_back(fmt::format("and {} more", counts.places.size() - most_places));
    }
    remark(subject, fmt::format("{} added, {} newer, {} here already, {} not taken{}{}",
                                counts.added, counts.updated, counts.unchanged, counts.refused,
                                places.empty() ? "" : "; from ", daemon::joined(places, ", ")));
  }
}

}  // namespace gloam::ops
