#include "daemon/tournaments/audit/bundle/members.hpp"

#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/bytes.hpp"

namespace gloam::daemon {
namespace {

using protocol::FormatError;

constexpr std::size_t tar_block_bytes = 512;

// The tar library does not notice a file that is truncated between two members.
void require_tar_ending(std::string_view file) {
  if (file.size() % tar_block_bytes != 0 ||
      !file.ends_with(std::string(2 * tar_block_bytes, '\0'))) {
    throw FormatError("the bundle is truncated: fetch it again");
  }
}

void read_tar_member(TarReader& tar, const TarReader::Entry& entry, std::size_t file_bytes,
                     const TarVisitor& visitor) {
  const std::string name = entry.name.substr(entry.name.starts_with("./") ? 2 : 0);
  if (!entry.is_plain_file || entry.is_sparse) {
    throw FormatError("the bundle's member " + in_quotes(name) + " is not a plain file");
  }
  visitor.admit(name, entry.size);
  if (entry.size > file_bytes - tar.bytes_read()) {
    throw FormatError("the bundle is truncated in " + in_quotes(name));
  }
  visitor.take(name, tar.read(entry));
}

}  // namespace

void require_tar_start(std::string_view file) {
  constexpr std::size_t magic_offset = 257;
  if (file.size() < tar_block_bytes || !file.substr(magic_offset).starts_with("ustar")) {
    throw FormatError(file.empty() ? "the file is empty"
                                   : "it is neither a replay file nor an audit bundle, which is an "
                                     "uncompressed tar archive");
  }
}

void read_bundle_members(std::string_view file, const TarVisitor& visitor) {
  constexpr int most_folders = 8;
  require_tar_start(file);
  require_tar_ending(file);
  try {
    TarReader tar(file, TarKind::portable);
    int folders = 0;
    while (const auto entry = tar.next()) {
      if (!entry->is_folder || ++folders > most_folders) {
        read_tar_member(tar, *entry, file.size(), visitor);
      }
    }
    if (file.find_first_not_of('\0', tar.bytes_read()) != std::string_view::npos) {
      throw FormatError("the bundle has stray bytes after its end");
    }
  } catch (const TarError& error) {
    throw FormatError(std::string("the bundle is damaged: ") + error.what());
  }
}

}  // namespace gloam::daemon
