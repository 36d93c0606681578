#include "ops/cli/storage/backups/backup_file.hpp"

#include <fmt/core.h>
#include <unistd.h>
#include <zstd.h>

#include "daemon/base/system/descriptor.hpp"
#include "game/protocol/replay/compression.hpp"
#include "game/protocol/wire/bytes.hpp"

namespace gloam::ops {
namespace {

constexpr std::string_view backup_first_line = "gloam backup 1\n";
constexpr std::size_t most_record_content = std::size_t{1024} * 1024;
constexpr char heading_record = 'S';
constexpr char data_record = 'D';
constexpr char end_record = 'E';

protocol::Bytes32 record_checksum(const protocol::Bytes32& before, char kind,
                                  std::string_view frame) {
  return protocol::digest_parts({"gloam backup", protocol::view(before), {&kind, 1}, frame});
}

// The compression level of replays would take a core from the players for several times as long.
std::string quickly_compressed(std::string_view content) {
  std::string frame(ZSTD_compressBound(content.size()), '\0');
  const std::size_t size = ZSTD_compress(frame.data(), frame.size(), content.data(), content.size(),
                                         ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size) != 0) {
    throw std::runtime_error(ZSTD_getErrorName(size));
  }
  frame.resize(size);
  return frame;
}

}  // namespace

BackupWriter::BackupWriter(Sink sink)
    : sink_(std::move(sink)),
      checksum_(protocol::digest(backup_first_line)),
      size_(std::ssize(backup_first_line)) {
  sink_(backup_first_line);
}

void BackupWriter::begin_section(const protocol::Fields& heading) {
  write_pending();
  write_record(heading_record, heading.encode());
}

void BackupWriter::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::string_view part = bytes.substr(0, most_record_content - pending_.size());
    pending_ += part;
    bytes.remove_prefix(part.size());
    if (pending_.size() == most_record_content) {
      write_pending();
    }
  }
}

std::int64_t BackupWriter::finish() {
  write_pending();
  write_record(end_record, "");
  return size_;
}

void BackupWriter::write_pending() {
  if (!pending_.empty()) {
    write_record(data_record, pending_);
    pending_.clear();
  }
}

// The length is given twice, so that damage to it is not taken for a file that was cut short.
void BackupWriter::write_record(char kind, std::string_view content) {
  const std::string frame = quickly_compressed(content);
  checksum_ = record_checksum(checksum_, kind, frame);
  protocol::Writer record;
  record.raw({&kind, 1});
  record.word(static_cast<std::uint32_t>(frame.size()));
  record.word(~static_cast<std::uint32_t>(frame.size()));
  record.raw(frame);
  record.raw(protocol::view(checksum_));
  sink_(record.bytes());
  size_ += std::ssize(record.bytes());
}

BackupReader::BackupReader(int descriptor, std::string name)
    : descriptor_(descriptor), name_(std::move(name)) {
  const std::string line = read_up_to(backup_first_line.size());
  if (line.empty()) {
    refuse("is empty");
  }
  if (!backup_first_line.starts_with(line)) {
    refuse(line.starts_with(backup_magic)
               ? "is damaged, or is a backup in the format of a later Gloam: upgrade Gloam"
               : "is not a Gloam backup");
  }
  checksum_ = protocol::digest(line);
  read_record();
}

std::optional<protocol::Fields> BackupReader::next_section() {
  while (kind_ == data_record) {
    read_record();
  }
  if (kind_ == end_record) {
    return std::nullopt;
  }
  protocol::Fields heading = protocol::Fields::decode(content_);
  read_record();
  return heading;
}

std::string BackupReader::next_bytes() {
  std::string bytes;
  while (kind_ == data_record && bytes.empty()) {
    bytes = std::exchange(content_, {});
    read_record();
  }
  return bytes;
}

void BackupReader::refuse(const std::string& cause) const {
  throw protocol::FormatError(name_ + ' ' + cause);
}

void BackupReader::read_record() {
  const std::string damage = fmt::format(
      "is damaged or was altered: the checksum fails for the part from byte {}", offset_);
  const std::string head = read_exactly(9);
  protocol::Reader lengths(std::string_view(head).substr(1));
  const std::uint32_t length = lengths.word();
  if (length != ~lengths.word() || length > 2 * most_record_content) {
    refuse(damage);
  }
  kind_ = head.front();
  const std::string frame = read_exactly(length);
  checksum_ = record_checksum(checksum_, kind_, frame);
  if (read_exactly(checksum_.size()) != protocol::view(checksum_) ||
      (kind_ != heading_record && kind_ != data_record && kind_ != end_record)) {
    refuse(damage);
  }
  content_ = protocol::expand(frame, "a part of " + name_);
  if (kind_ == end_record && !read_up_to(1).empty()) {
    refuse("is damaged or was altered: it has stray bytes after its end");
  }
}

std::string BackupReader::read_up_to(std::size_t count) {
  std::string bytes(count, '\0');
  std::size_t filled = 0;
  for (int got = 1; got > 0 && filled < count; filled += got) {
    got = daemon::checked(TEMP_FAILURE_RETRY(read(descriptor_, &bytes[filled], count - filled)),
                          "cannot read " + name_);
  }
  bytes.resize(filled);
  offset_ += std::ssize(bytes);
  return bytes;
}

std::string BackupReader::read_exactly(std::size_t count) {
  std::string bytes = read_up_to(count);
  if (bytes.size() < count) {
    refuse(fmt::format("is truncated: it stops after {} bytes", offset_));
  }
  return bytes;
}

void check_backup_file(int descriptor, const std::string& name) {
  daemon::checked(lseek(descriptor, 0, SEEK_SET), "cannot read " + name);
  BackupReader reader(descriptor, name);
  while (reader.next_section()) {
  }
}

}  // namespace gloam::ops
