# Wrote the r_* files here, with R 4.2.2: Rscript write.R
frame <- data.frame(
  name = c("Ada, \"the first\"", "Bob Jr", "Cy", "Di"),
  mass = c(1.5, NA, 7.25, 2.125),
  n = c(10L, 20L, 30L, 40L),
  good = c(TRUE, TRUE, FALSE, TRUE)
)
write.csv(frame, "r_csv.csv")
write.csv2(frame, "r_csv2.csv")
write.table(frame, "r_table.txt")
write.table(frame, "r_table_commas.csv", sep = ",", qmethod = "double")
write.table(frame, "r_table_tabs.tsv", sep = "\t", quote = FALSE, row.names = FALSE, dec = ",")
