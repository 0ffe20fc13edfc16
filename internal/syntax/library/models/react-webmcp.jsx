export const WebMCPProvider = ({ children }) => children;

export const WebMCPForm = ({ toolName, toolDescription, toolAutoSubmit, onSubmit, ...rest }) => (
  <form toolname={toolName} tooldescription={toolDescription} {...(toolAutoSubmit && { toolautosubmit: "" })} {...rest} />
);

const control = (Tag) => ({ toolParamTitle, toolParamDescription, ...rest }) => (
  <Tag toolparamtitle={toolParamTitle} toolparamdescription={toolParamDescription} {...rest} />
);

export const WebMCPInput = control("input");
export const WebMCPSelect = control("select");
export const WebMCPTextarea = control("textarea");
