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
y <- drop(matrix(read("y.f64", "double", job$n * (job$classes + 1)), job$n))
if (job$family == "cox") y <- survival::Surv(y[, 1], y[, 2])
family <- switch(job$family, several = "mgaussian", tweedie = statmod::tweedie(1.5, 0),
                 "negative-binomial" = MASS::negative.binomial(2), job$family)

# quantreg's lasso minimizes the sum of the losses plus half of each lambda times its coefficient's size.
quantile_path <- function() {
  sds <- apply(x, 2, function(column) sqrt(mean((column - mean(column))^2)))
  ones <- cbind(1, x)
  sapply(job$lambdas, function(lambda) quantreg::rq.fit.lasso(ones, y, lambda = c(0, 2 * job$n * lambda * sds))$coefficients)
}

exact <- solver == "glmnet-tight"
settings <- list(x = quote(x), y = quote(y), family = family, alpha = job$l1Ratio, lambda = job$lambdas,
                 control = list(thresh = if (exact) 1e-12 else 1e-7, maxit = 1e8))
if (job$family == "cox") settings$cox.ties <- "efron"
if (exact && !is.character(family)) settings$control <- c(settings$control, epsnr = 1e-10)
settings$lower.limits <- job$lower
if (isTRUE(job$weighted)) settings$weights <- 1 + (seq_len(job$n) - 1) %% 5
if (job$folds > 0) settings$foldid <- (seq_len(job$n) - 1) %% job$folds + 1
solve <- if (solver == "quantreg") quantile_path else if (is.null(job$peer)) {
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
  path <- if (is.matrix(fit)) fit else coef(fit)
  if (job$family == "cox") path <- rbind(0, path)
  if (is.list(path)) path <- do.call(rbind, path)
  writeBin(as.vector(as.matrix(path)), paste0(stem, ".", solver, ".f64"))
}
write_json(result, paste0(stem, ".", solver, ".json"), auto_unbox = TRUE, digits = NA)
