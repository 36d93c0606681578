#include "ops/cli/local/save_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "daemon/base/system/files.hpp"

namespace gloam::ops {

SaveFile::SaveFile(std::filesystem::path path, const protocol::Setup& fresh)
    : path_(std::move(path)), setup_(fresh) {
  const std::string action = "cannot use the save " + path_.string();
  daemon::make_folder(path_.parent_path());
  file_ = daemon::Descriptor(
      daemon::checked(open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600), action));
  if (flock(file_.get(), LOCK_EX | LOCK_NB) != 0) {
    throw std::runtime_error("that game is open in another terminal");
  }

  const std::string bytes = daemon::read_all(file_.get(), file_size(path_), action);
  std::size_t whole_bytes = 0;
  try {
    for (protocol::Reader in(bytes); in.remaining() >= 4;) {
      const std::size_t length = in.word();
      if (length > in.remaining()) {
        break;  // A crash cut this frame short, so its keys were never shown.
      }
      if (whole_bytes == 0) {
        setup_ = protocol::setup_from(protocol::Fields::decode(in.raw(length)));
      } else {
        encoded_log_ += in.raw(length);
      }
      whole_bytes = bytes.size() - in.remaining();
    }
    protocol::decode_events(encoded_log_);
  } catch (const protocol::FormatError& error) {
    throw std::runtime_error(action + ": " + error.what());
  }
  daemon::checked(ftruncate(file_.get(), static_cast<off_t>(whole_bytes)), action);
  if (whole_bytes == 0) {
    append_frame(protocol::to_fields(setup_).encode());
  }
}

void SaveFile::append(const protocol::Log& events) {
  const std::string encoded = protocol::encode_events(events);
  append_frame(encoded);
  encoded_log_ += encoded;
}

void SaveFile::remove() { std::filesystem::remove(path_); }

void SaveFile::append_frame(std::string_view payload) {
  const std::string action = "cannot write the save " + path_.string();
  protocol::Writer frame;
  frame.word(static_cast<std::uint32_t>(payload.size()));
  frame.raw(payload);
  daemon::write_all(file_.get(), frame.bytes(), action);
  daemon::checked(fdatasync(file_.get()), action);
}

}  // namespace gloam::ops
