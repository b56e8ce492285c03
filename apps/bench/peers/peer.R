# Times glmnet, or a case's own R code, and writes its answer as src/files.ts describes.
#   Rscript peer.R FOLDER CASE SOLVER
suppressMessages({ library(glmnet); library(jsonlite) })
args <- commandArgs(TRUE)
stem <- file.path(args[1], args[2])
solver <- args[3]
job <- fromJSON(paste0(stem, ".json"))
read <- function(name, type, count) readBin(file.path(args[1], name), type, count)

values <- read("x.f64", "double", job$stored)
x <- if (job$sparse) {
  new("dgCMatrix", x = values, i = read("rows.i32", "integer", job$stored),
      p = read("starts.i32", "integer", job$p + 1), Dim = c(job$n, job$p))
} else matrix(values, job$n, job$p)
y <- read("y.f64", "double", job$n)

exact <- solver == "glmnet-tight"
settings <- list(x = quote(x), y = quote(y), family = job$family, alpha = job$l1Ratio, lambda = job$lambdas,
                 control = list(thresh = if (exact) 1e-12 else 1e-7, maxit = 1e8))
settings$lower.limits <- job$lower
if (isTRUE(job$weighted)) settings$weights <- 1 + (seq_len(job$n) - 1) %% 5
if (job$folds > 0) settings$foldid <- (seq_len(job$n) - 1) %% job$folds + 1
solve <- if (is.null(job$peer)) {
  function() do.call(if (job$folds > 0) cv.glmnet else glmnet, settings)
} else eval(str2lang(job$peer$code))

# The fastest of up to 20 runs, within about 3 seconds.
seconds <- c()
while (length(seconds) < (if (exact) 1 else 20) && sum(seconds) < 3) {
  gc()
  start <- Sys.time()
  fit <- solve()
  seconds <- c(seconds, as.numeric(Sys.time() - start, units = "secs"))
}

result <- list(seconds = min(seconds))
if (isTRUE(job$compared)) result$curve <- I(fit)
if (is.null(job$peer)) {
  if (job$folds > 0) {
    result$curve <- I(unname(fit$cvm))
    fit <- fit$glmnet.fit
  }
  path <- coef(fit)
  if (is.list(path)) path <- do.call(rbind, path)
  writeBin(as.vector(as.matrix(path)), paste0(stem, ".", solver, ".f64"))
}
write_json(result, paste0(stem, ".", solver, ".json"), auto_unbox = TRUE, digits = NA)
