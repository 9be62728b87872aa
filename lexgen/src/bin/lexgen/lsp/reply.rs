//! Turns a request into its response, whatever goes wrong on the way.

use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::{ErrorCode, Request, Response};

/// The message for a panic, whose details have gone to standard error.
pub const BUG: &str = "lexgen has a bug that this file shows; the server's log has the details";

/// Runs `handler` on the parameters of `request`. Its error is a refusal, worded for the user.
pub fn answer<R: gen_lsp_types::Request>(
    request: Request,
    handler: impl FnOnce(R::Params) -> Result<R::Result, String>,
) -> Response {
    let (code, message) = match serde_json::from_value(request.params) {
        Err(cause) => (ErrorCode::InvalidParams, cause.to_string()),
        Ok(params) => match catch_unwind(AssertUnwindSafe(|| handler(params))) {
            Ok(Ok(result)) => return Response::new_ok(request.id, result),
            Ok(Err(refusal)) => (ErrorCode::RequestFailed, refusal),
            Err(_) => (ErrorCode::InternalError, BUG.to_owned()),
        },
    };
    Response::new_err(request.id, code as i32, message)
}
