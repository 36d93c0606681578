#include "daemon/connections/server/connection_login.hpp"

#include <algorithm>

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/password_login.hpp"
#include "daemon/base/metrics/events.hpp"
#include "game/protocol/wire/bytes.hpp"

namespace gloam::daemon {
namespace {

struct KeyCheckResult {
  std::optional<sql::Account> account;
  /// The account has no key yet, so the lobby may offer to add this one once it is proved.
  bool wants_proof = false;
};

}  // namespace

ConnectionLogin::ConnectionLogin(Workers workers, Limiter& limiter, Caller caller,
                                 OnVerdict on_verdict)
    : workers_(std::move(workers)),
      limiter_(limiter),
      caller_(std::move(caller)),
      on_verdict_(std::move(on_verdict)) {}

void ConnectionLogin::check(const ConnectionMessage& request, const std::string& session_id) {
  using enum ConnectionMessage::Kind;
  const std::vector<std::string>& texts = request.texts;
  if (is_refused_ || ++request_count_ > most_login_requests || password_count_ >= most_passwords) {
    throw protocol::FormatError("it tried too many logins");
  }
  if (texts[0].find('\0') != std::string::npos) {
    throw protocol::FormatError("it sent a name with a null byte");
  }
  if (request.kind == try_password) {
    check_password(texts[0], texts[1]);
  } else if (request.kind == offer_key) {
    check_key({.name = texts[0], .key = texts[1]}, false);
  } else {
    check_key({session_id, texts[0], texts[1], texts[2], texts[3]}, true);
  }
}

void ConnectionLogin::check_password(const std::string& name, const std::string& password) {
  ++password_count_;
  try {
    limiter_.count_login(caller_.peer);
  } catch (const Refusal& refusal) {
    refuse(refusal.what());
    return;
  }
  const PasswordTry attempt{caller_.peer, "password", name, password};
  workers_.on_behalf_of(attempt.requester())
      .during(lifetime_)
      .run(
          Lane::passwords,
          [attempt, &limiter = limiter_](sql::Connection& database) {
            return try_password(database, limiter, attempt);
          },
          lifetime_.guard([this](const std::optional<sql::Account>& account) {
            caller_.account = account;
            on_verdict_(account ? LoginVerdict::accepted : LoginVerdict::denied, "");
          }),
          lifetime_.guard([this](const Failure& failure) { refuse(failure.message); }));
}

// An account with no key yet lets the client prove one, and then asks for the password all the
// same. The lobby can then offer to remember that key.
void ConnectionLogin::check_key(const KeyProof& proof, bool is_signed) {
  workers_.on_behalf_of(caller_.requester())
      .during(lifetime_)
      .run(
          Lane::logins,
          [proof, is_signed, peer = caller_.peer](sql::Connection& database) -> KeyCheckResult {
            const auto named = account_for_login(database, proof.name);
            if (!named) {
              return {};
            }
            const auto keys = sql::credentials_of(database, *named).public_keys;
            // A signature is costly, so it is checked only if it would make a difference.
            if ((!keys.empty() && std::ranges::count(keys, proof.stored_key()) == 0) ||
                (is_signed && !proof.holds())) {
              return {};
            }
            const auto account = account_with_key(database, proof.name, proof.stored_key());
            if (account && is_signed) {
              record_login(database, peer, "key", *account);
            }
            return {account, keys.empty()};
          },
          lifetime_.guard(
              [this, key = proof.stored_key(), is_signed](const KeyCheckResult& answer) {
                const bool wants_proof = answer.wants_proof && caller_.proved_key.empty();
                if (!is_signed && (answer.account || wants_proof)) {
                  on_verdict_(LoginVerdict::key_would_do, "");
                } else if (answer.account) {
                  caller_.account = answer.account;

                  on_verdict_(LoginVerdict::accepted, "");
                } else {
                  if (wants_proof) {
                    caller_.proved_key = key;
                  }
                  on_verdict_(LoginVerdict::denied, "");
                }
              }),
          lifetime_.guard([this](const Failure& failure) { refuse(failure.message); }));
}

void ConnectionLogin::refuse(const std::string& reason) {
  is_refused_ = true;
  log_login_refused(caller_.peer, reason);
  on_verdict_(LoginVerdict::refused, reason);
}

}  // namespace gloam::daemon
