export { styled } from "@mui/material";
