#pragma once

#include <map>
#include <string>

#include "sql/store/guests/guest_results.hpp"

namespace gloam::daemon {

/// A line of NetHack's xlogfile or Crawl's logfile.
class ResultLine {
 public:
  static constexpr std::size_t most_bytes = 16 * 1024;

  /// `format` is xlogfile or crawl. Throws Refusal with what is wrong.
  ResultLine(std::string_view format, std::string_view line);

  /// Returns the line as it was read, with one line feed at its end.
  std::string text() const;
  const sql::GuestResult& result() const { return result_; }
  void rename_player(const std::string& name);

  /// Returns the placeholders for the dump's name: the line's fields, and its times as
  /// `start_stamp` and `end_stamp` (YYYYMMDD-hhmmss, UTC). Values that could lead to another folder
  /// are left out.
  std::map<std::string, std::string> values() const;

 private:
  void split(std::string_view line);
  std::string field(const std::string& name) const;
  std::int64_t number(const std::string& name) const;
  void read_xlogfile();
  void read_crawl();

  char separator_ = ':';
  /// The fields are kept as written, so a colon in one of Crawl's is still doubled.
  std::vector<std::string> parts_;
  bool is_crawl_;
  sql::GuestResult result_;
};

}  // namespace gloam::daemon
