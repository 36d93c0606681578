#pragma once

#include "daemon/base/scheduling/workers.hpp"
#include "daemon/connections/keys/key_proof.hpp"
#include "daemon/connections/messages/connection_messages.hpp"
#include "daemon/limits/limiter.hpp"
#include "daemon/terminal/caller.hpp"

namespace gloam::daemon {

/// Checks the passwords and keys of one connection. Nothing else gives its caller an account.
class ConnectionLogin {
 public:
  /// The reason goes with a refusal. This is called on the loop, perhaps at once.
  using OnVerdict = std::function<void(LoginVerdict verdict, const std::string& reason)>;

  ConnectionLogin(Workers workers, Limiter& limiter, Caller caller, OnVerdict on_verdict);

  /// Takes `try_password`, `offer_key` or `prove_key`. Throws FormatError past the limit of tries.
  void check(const ConnectionMessage& request, const std::string& session_id);
  const Caller& caller() const { return caller_; }

 private:
  void check_password(const std::string& name, const std::string& password);
  void check_key(const KeyProof& proof, bool is_signed);
  void refuse(const std::string& reason);

  Workers workers_;
  Limiter& limiter_;
  Caller caller_;
  OnVerdict on_verdict_;
  int request_count_ = 0;
  int password_count_ = 0;
  bool is_refused_ = false;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon
