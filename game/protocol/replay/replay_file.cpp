#include "game/protocol/replay/replay_file.hpp"

#include <fmt/core.h>

#include "game/protocol/replay/compression.hpp"
#include "game/protocol/replay/packed_log.hpp"

namespace gloam::protocol {
namespace {

// A transfer that treats the file as text changes these line ends, and so is detected.
constexpr std::string_view replay_magic = "GLOAM\r\n\n";
constexpr std::uint32_t replay_version = 1;
constexpr std::size_t preamble_bytes = replay_magic.size() + 4 + 4 + 1;
constexpr std::size_t checksum_bytes = 32;
constexpr std::size_t signature_bytes = 32 + 64;

Bytes32 signed_message(const Bytes32& checksum) {
  return digest_parts({"gloam replay", view(checksum)});
}

std::string encode_body(const Replay& replay) {
  Fields header = to_fields(replay.setup);
  header.set("world_commitment", replay.commitments.world);
  header.set("action_commitment", replay.commitments.action);
  header.set("ranked", replay.ranked ? 1 : 0);
  header.set("engine_hash", replay.engine_hash);
  header.set("source_commit", replay.source_commit);
  if (!replay.repair.empty()) {
    header.set("repair", replay.repair);
  }
  // The claims are compressed, because they are mostly hexadecimal and would otherwise be half of a
  // short game's file.
  Writer claims;
  claims.text(header.encode());
  claims.text(replay.result.encode());
  Writer body;
  body.text(compress(claims.bytes()));
  body.text(pack_log(replay.log));
  if (replay.proofs) {
    body.text(encode_log_proofs(*replay.proofs));
  }
  return body.take();
}

Replay decode_body(std::string_view body) {
  Reader in(body);
  const std::string expanded = expand(in.text(), "the header");
  Reader claims(expanded);
  const Fields header = Fields::decode(claims.text());
  Replay replay{.setup = setup_from(header),
                .commitments = {.world = header.text("world_commitment"),
                                .action = header.text("action_commitment")},
                .ranked = header.number("ranked") != 0,
                .engine_hash = header.text("engine_hash"),
                .source_commit = header.text("source_commit"),
                .repair = header.text("repair")};
  replay.result = Fields::decode(claims.text());
  replay.log = unpack_log(in.text());
  if (!in.empty()) {
    replay.proofs = decode_log_proofs(in.text());
  }
  return replay;
}

void check_preamble(std::string_view file) {
  if (file.empty()) {
    throw FormatError("the file is empty");
  }
  if (!replay_magic.starts_with(file.substr(0, replay_magic.size()))) {
    throw FormatError(file.starts_with("GLOAM\n") || file.starts_with("GLOAM\r\r") ||
                              file.starts_with("GLOAM\r\n\r")
                          ? "the file's line ends were converted: copy it again, as binary"
                          : "not a Gloam replay file");
  }
  if (file.size() > most_replay_bytes) {
    throw FormatError("the file is too large: a replay takes at most 64 MiB");
  }
  if (file.size() < preamble_bytes) {
    throw FormatError(fmt::format("the file is truncated: it has only {} bytes", file.size()));
  }
}

}  // namespace

std::string encode_replay(const Replay& replay, const std::optional<SigningKey>& key) {
  const std::string body = encode_body(replay);
  Writer out;
  out.raw(replay_magic);
  out.word(replay_version);
  out.word(static_cast<std::uint32_t>(body.size()));
  out.byte(key ? 1 : 0);
  out.raw(body);
  const Bytes32 checksum = digest(out.bytes());
  out.raw(view(checksum));
  if (key) {
    const Signature signature = key->sign(signed_message(checksum));
    out.raw(view(signature.public_key));
    out.raw(signature.bytes);
  }
  return out.take();
}

ReplayFile decode_replay(std::string_view file) {
  check_preamble(file);
  Reader in(file.substr(replay_magic.size()));
  if (const std::uint32_t version = in.word(); version != replay_version) {
    throw FormatError(fmt::format("the file has format version {}, and this gloam reads version {}",
                                  version, replay_version));
  }
  const std::size_t body_bytes = in.word();
  const bool is_signed = in.byte() != 0;
  const std::size_t expected =
      preamble_bytes + body_bytes + checksum_bytes + (is_signed ? signature_bytes : 0);
  if (file.size() < expected) {
    throw FormatError(
        fmt::format("the file is truncated: it has {} of its {} bytes", file.size(), expected));
  }
  if (file.size() > expected) {
    throw FormatError(
        fmt::format("the file has {} stray bytes after the replay", file.size() - expected));
  }
  const std::string_view body = in.raw(body_bytes);
  const Bytes32 checksum = to_bytes32(in.raw(checksum_bytes));
  if (checksum != digest(file.substr(0, preamble_bytes + body_bytes))) {
    throw AlteredError("the checksum does not match: the file was changed or damaged");
  }
  std::optional<Bytes32> signer;
  if (is_signed) {
    signer = to_bytes32(in.raw(32));
    if (!is_valid({*signer, std::string(in.raw(64))}, signed_message(checksum))) {
      throw AlteredError("the signature does not match: the file was changed after it was signed");
    }
  }
  return {.replay = decode_body(body), .signer = signer};
}

}  // namespace gloam::protocol
