#pragma once

#include <functional>
#include <optional>
#include <string>

#include "game/protocol/wire/crypto.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::ops {

// docs/reference/backups.md gives the format: sections of fields and bytes, in records whose
// checksums are chained. Neither side holds more than a record at a time.

/// How every backup begins, whatever its version.
inline constexpr std::string_view backup_magic = "gloam backup ";

class BackupWriter {
 public:
  using Sink = std::function<void(std::string_view)>;

  explicit BackupWriter(Sink sink);

  void begin_section(const protocol::Fields& heading);
  void write(std::string_view bytes);
  /// Returns the file's size.
  std::int64_t finish();

 private:
  void write_pending();
  void write_record(char kind, std::string_view content);

  Sink sink_;
  std::string pending_;
  protocol::Bytes32 checksum_;
  std::int64_t size_;
};

/// Gives out nothing that has not passed its checksum. Its errors name the file and the cause.
class BackupReader {
 public:
  BackupReader(int descriptor, std::string name);

  /// Skips the rest of the current section. Returns nothing at the end of a complete file.
  std::optional<protocol::Fields> next_section();
  /// Returns an empty string at the section's end.
  std::string next_bytes();

  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  void read_record();
  std::string read_up_to(std::size_t count);
  std::string read_exactly(std::size_t count);

  int descriptor_;
  std::string name_;
  protocol::Bytes32 checksum_{};
  std::int64_t offset_ = 0;
  /// The record that is next to be given out.
  char kind_ = 0;
  std::string content_;
};

/// Reads a whole file from its start, and throws unless it is a sound backup.
void check_backup_file(int descriptor, const std::string& name);

}  // namespace gloam::ops
