import { factory, isHTML } from "styled-components";

export default factory(isHTML);
