#pragma once

#include <map>
#include <set>
#include <string>

namespace gloam::ops {

/// What became of one game's files of one kind.
struct FileCounts {
  std::int64_t added = 0;
  /// These two count files that an earlier import added.
  std::int64_t updated = 0;
  std::int64_t unchanged = 0;
  std::int64_t refused = 0;
  /// Where the files were, so that the operator can spot a version that does not belong.
  std::set<std::string> places;
};

/// Prints remarks as they come, since an import can take hours.
class FileReport {
 public:
  explicit FileReport(bool lists_all) : lists_all_(lists_all) {}

  void remark(std::string_view subject, std::string_view words) const;
  void refuse(std::string_view subject, std::string_view cause);
  /// Use it for causes that can apply to thousands of files. The first few of a `group` get a line
  /// each, and the rest one line at the end.
  void refuse_among(const std::string& group, std::string_view subject, std::string_view cause);

  FileCounts& counts(const std::string& game, std::string_view kind);
  /// Prints how many refusals were not listed, and the counts.
  void finish() const;
  bool has_refusals() const { return has_refusals_; }

 private:
  bool lists_all_;
  std::map<std::string, std::int64_t> groups_;
  std::map<std::string, FileCounts> counts_by_subject_;
  bool has_refusals_ = false;
};

}  // namespace gloam::ops
