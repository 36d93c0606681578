#include "daemon/engines/host/repair_label.hpp"

namespace gloam::daemon {
namespace {

constexpr std::string_view repair_mark = "\ngloam repair 1\n";
constexpr std::size_t repair_label_bytes = 16 + 32 + 64 + repair_mark.size();
// These fields are kept in the hello, so that they are copied with the engine.
constexpr const char* built_as_field = "repair.built_as";
constexpr const char* repair_signer_field = "repair.signer";

protocol::Bytes32 repair_statement(std::string_view program, std::string_view ruleset) {
  return protocol::digest_parts(
      {"gloam repair", ruleset, protocol::view(protocol::digest(program))});
}

}  // namespace

std::string_view without_repair_label(std::string_view file) {
  if (file.size() >= repair_label_bytes && file.ends_with(repair_mark)) {
    file.remove_suffix(repair_label_bytes);
  }
  return file;
}

std::optional<RepairLabel> repair_label_of(std::string_view file) {
  const std::string_view program = without_repair_label(file);
  if (program.size() == file.size()) {
    return std::nullopt;
  }
  const std::string_view label = file.substr(program.size());
  const std::string ruleset(label.substr(0, 16));
  const protocol::Signature signature{.public_key = protocol::to_bytes32(label.substr(16, 32)),
                                      .bytes = std::string(label.substr(48, 64))};
  if (!is_ruleset_name(ruleset) ||
      !protocol::is_valid(signature, repair_statement(program, ruleset))) {
    throw EngineError("the engine has been altered since it was signed as a repair");
  }
  return RepairLabel{ruleset, protocol::fingerprint(signature.public_key)};
}

std::string with_repair_label(std::string_view program, const std::string& ruleset,
                              const protocol::SigningKey& key) {
  const protocol::Signature signature = key.sign(repair_statement(program, ruleset));
  return std::string(program)
      .append(ruleset)
      .append(protocol::view(signature.public_key))
      .append(signature.bytes)
      .append(repair_mark);
}

Engine as_repair(Engine engine, const RepairLabel& label) {
  engine.hello.set(built_as_field, built_as(engine));
  engine.hello.set(repair_signer_field, label.signer);
  engine.hello.set("ruleset", label.ruleset);
  return engine;
}

void forget_repair(Engine& engine) {
  engine.hello.erase(built_as_field);
  engine.hello.erase(repair_signer_field);
}

bool is_repair(const Engine& engine) { return engine.hello.has(built_as_field); }

std::string built_as(const Engine& engine) {
  return is_repair(engine) ? engine.hello.text(built_as_field) : engine.ruleset();
}

std::string describe_origin(const std::string& place, const Engine& engine) {
  if (!is_repair(engine)) {
    return place;
  }
  const std::string signer = engine.hello.text(repair_signer_field);
  return place + " (a repair built as " + built_as(engine) + ", " +
         (signer.empty() ? "named by the replay" : "signed by the key " + signer) + ')';
}

}  // namespace gloam::daemon
